import { styleText } from 'node:util';
import { shownState } from '@/machines/problem/shown-state';
import { printable } from '@/server/agents/output-text';
import type { RecordSummary } from '@/server/memory/types';
import type { Hit } from '@/server/search/hits';
import type { Snippet } from '@/server/search/snippet';
import { plain, sourceOf, standingOf } from '@/server/search/wording';
import { clipped } from '@/server/wording';
import { oneLine, print } from '../output';
import { describeState } from '../problems/describe';

const RECORD_CHARACTERS = 300;

export function printHit({
  label,
  title,
  markedTitle,
  problem,
  record,
  current,
  passages,
  governs,
}: Hit): void {
  const standing = record ? standingOf(record) : problem && describeState(shownState(problem));
  printMarked(`${label}  [${standing}]`, markedTitle);

  if (record?.problemId) print(`    decided: ${oneLine(record.text)}`);
  if (governs) print(`    governs: ${oneLine(governs)}`);
  for (const passage of passages.filter(({ snippet }) => plain(snippet) !== title)) {
    printMarked(`    ${oneLine(sourceOf(passage))}:`, passage.snippet);
  }
  if (current) print(`    now: ${describeRecord(current)}`);
}

/** One line, with whose word it is before any text that could claim otherwise. */
export function describeRecord(record: RecordSummary): string {
  const { label, title, text, outcome } = record;
  const isOpening = text.startsWith(title.replace(/…$/, ''));
  const said = isOpening ? text : [title, outcome].filter(Boolean).join(' → ');
  return `${label} [${standingOf(record)}] ${clipped(oneLine(said), RECORD_CHARACTERS)}`;
}

function printMarked(lead: string, snippet: Snippet): void {
  const inColour = process.stdout.isTTY && process.stdout.hasColors();
  const parts = snippet.map(({ text, match }) => {
    const inert = printable(text).replaceAll(/\s+/g, ' ');
    return match && inColour ? styleText('bold', inert) : inert;
  });
  process.stdout.write(`${lead} ${parts.join('')}\n`);
}
