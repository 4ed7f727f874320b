import path from 'node:path';
import type { Dossier } from '@/server/debate/dossier';
import { analysisView } from '@/server/debate/views/analysis';
import { boardOf } from '@/server/debate/views/board';
import { PLAIN_RATIONALE, stockRationale } from '@/server/approval/choice';
import { wasFound } from '@/server/problems/quotes/types';
import { lines, paragraphs, section } from '@/server/prompts/text';
import type { Reasoning } from '@/server/memory/reasoning';
import type { RecordDetail, RecordEvidence } from '@/server/memory/types';
import { dissentText, rulingsBeside } from './dissent';
import { asSentence, blockquote, code, fence, inline, prose } from './markdown';

type Told = Reasoning & Pick<RecordDetail, 'title' | 'text' | 'constraints' | 'evidence'>;

/** From the title to the last section that needs no other file's name. */
export function madrBody(record: Told, dossier: Dossier): string {
  const title = inline(record.text);
  const analysis = dossier.latest && analysisView(dossier, dossier.latest);
  const board = boardOf(dossier);
  const rulings = new Set(board.map(({ ruling }) => ruling?.text));
  const hasNoReason =
    record.rationale === PLAIN_RATIONALE ||
    dossier.analyses.some(
      ({ round, body }) => stockRationale({ round, plan: body.plan }) === record.rationale,
    );
  const note = dossier.approval?.note;

  return paragraphs(
    `# ${title.replace(/(?<!\\)#$/, '\\#')}`,
    section(
      'Context and Problem Statement',
      inline(asSentence(record.title)),
      prose(record.context),
      analysis?.summary && `From the analysis by ${inline(analysis.author)}:`,
      analysis?.summary && blockquote(prose(analysis.summary)),
    ),
    section('Decision Drivers', list(record.constraints.filter((each) => !rulings.has(each)))),
    section(
      'Considered Options',
      list([record.text, ...record.rejected.map((each) => each.title)]),
    ),
    section(
      'Decision Outcome',
      outcomeOf(title, hasNoReason ? '' : record.rationale),
      prose(record.description),
      note && `Noted on approval: ${inline(note)}`,
      subsection('Evidence', record.evidence.map(evidenceText)),
      subsection(
        'Dissent',
        record.dissent.map((dissent) => dissentText(dissent, board)),
      ),
      subsection('Other Rulings', [list(rulingsBeside(board))]),
    ),
    section(
      'Pros and Cons of the Options',
      record.rejected.map(({ title, reason }) => subsection(title, [prose(reason)])),
    ),
  );
}

function outcomeOf(title: string, rationale: string): string {
  const [opening = ''] = rationale.trim().split(/\n(?= {0,8}(?:\n|[-*] |\d{1,3}\. ))/, 1);
  const reason = opening.replace(/^because\s+/i, '');
  if (reason === '') return `Chosen option: "${title}".`;

  // Only common openers lose their capital, since any other word may be a name.
  const opener =
    /^(?:It|Its|We|Our|The|This|That|These|They|There|A|An|No|One|Only|Both|All)(?=[\s'’])/;
  const clause = asSentence(reason.replace(opener, (word) => word.toLowerCase()));
  const remainder = rationale.trim().slice(opening.length);
  return paragraphs(`Chosen option: "${title}", because ${inline(clause)}`, prose(remainder));
}

function evidenceText({ quote, source, check }: RecordEvidence): string {
  const isFound = check && wasFound(check);
  if (isFound) {
    const language = /^\.(\w+)$/.exec(path.extname(check.path ?? ''))?.[1];
    const place = code(`${check.path}:${check.line}`);
    return paragraphs(`${place}, verified on approval:`, fence(quote, language ?? 'text'));
  }

  const verdict = check?.result === 'notFound' ? '**not found** on approval' : 'not checked';
  const place = source.trim() ? code(source) : 'No source';
  return paragraphs(`${place}, ${verdict}:`, fence(quote, 'text'));
}

function subsection(heading: string, blocks: string[]): string {
  const body = paragraphs(blocks);
  return body && `### ${inline(heading)}\n\n${body}`;
}

function list(items: string[]): string {
  return lines(items.map((item) => `* ${inline(item)}`));
}
