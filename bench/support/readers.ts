import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { claude } from '@/server/agents/adapters/claude';
import { codex } from '@/server/agents/adapters/codex';
import { cursor } from '@/server/agents/adapters/cursor';
import { gemini } from '@/server/agents/adapters/gemini';
import { inert } from '@/server/agents/inert-text';
import { printable } from '@/server/agents/output-text';
import { Transcript } from '@/server/agents/transcript';
import { readBundle } from '@/server/bundles/read';
import { readReports } from '@/server/telemetry/read-reports';
import { readLayer } from '@/server/config/layers';
import { readAnalysis } from '@/server/reading/proposals/read-analysis';
import { readReply } from '@/server/reading/replies/read-reply';
import { fenced } from '@/server/prompts/text';
import { readAdr } from '@/server/adr/read/read-adr';
import { readChit } from '@/server/transfer/chit/read';
import { readDecisiontrail } from '@/server/transfer/decisiontrail/read';
import { readGoExport } from '@/server/transfer/go/read';
import { readLog } from '@/server/transfer/log/read';
import { linesIn } from '@/server/lines';
import { tokensOf } from '@/server/memory/tokens';
import { findQuote, searchable } from '@/server/problems/quotes/find-quote';
import { placesIn } from '@/server/problems/quotes/source';
import { foldText } from '@/server/search/fold-text';
import { snippetOf } from '@/server/search/snippet';
import { termsOf } from '@/server/search/terms';
import { likelySecretIn } from '@/server/sync/secrets';
import { otlpLogs, toolDecision } from '@/server/testing/claude-reports';
import { decisiontrailStore } from '@/server/testing/decisiontrail';
import { ANALYSIS_SHAPES, REPLY_SHAPES } from './shapes';

export interface Reader {
  read: (text: string) => unknown;
  /** On top of those that every reader gets. */
  shapes?: Record<string, string>;
}

const keys = Array.from({ length: 200 }, (_, index) => `K${index + 1}`);
const json = JSON.stringify;

/** Dates and arguments are left out, because they are short. `folder` is for scratch files. */
export function readersIn(folder: string): Record<string, Reader> {
  function saved(text: string): string {
    const file = path.join(folder, 'input');
    writeFileSync(file, text);
    return file;
  }

  return {
    reply: { read: (text) => readReply(text, { keys, asked: keys }), shapes: REPLY_SHAPES },
    // An agreement's words are searched to their end for a reservation.
    'reply that agrees': {
      read: (text) => readReply(`[K1] AGREE: ${text}`, { keys, asked: keys }),
      shapes: {
        'one word': 'a',
        denials: 'no a not only ',
        afterthoughts: 'Also a\n',
        courtesies: 'Thanks.\n\n',
        'lead-ins': 'If Claude said:\n- K1 a\n',
      },
    },
    analysis: {
      read: (text) => [text, `{"summary": "a", "solution": "${text}",}`].map(readAnalysis),
      shapes: ANALYSIS_SHAPES,
    },
    "an agent's stream": { read: readStream },
    'a quote': { read: (text) => findQuote(searchable('const a = 1;'), text) },
    'a quote in a file like it': {
      read: (text) => findQuote(searchable(`${text}!`), text.slice(0, text.length / 2)),
    },
    "a quote's source": { read: placesIn },
    ADR: { read: (text) => readAdr('0001-a.md', `# A\n\nStatus: ${text}\n---\n`) },
    'our export': { read: (text) => drain(readLog(saved(`{"format":${json(text)}}`))) },
    'lines of MCP and sync': {
      read: (text) =>
        drain(
          linesIn(Readable.from(chunksOf(text).map((each) => Buffer.from(each))), Infinity, Error),
        ),
    },
    'Go export': {
      read(text) {
        const problems = [{ id: 1, title: text, created_at: text }];
        return readGoExport(saved(json({ format: 1, tables: { problems } })));
      },
    },
    decisiontrail: {
      read: (text) => readDecisiontrail(saved(decisiontrailStore([{ text, created_at: text }]))),
    },
    chit: {
      read: (text) =>
        readChit(saved(json({ ledger_export: 1, slug: text, meta: { created: text } }))),
    },
    bundle: { read: (text) => readBundle(saved(json({ format: text }))) },
    'OTLP report': { read: (text) => readReports(otlpLogs(toolDecision({ command: text }))) },
    settings: {
      read: (text) => readLayer({ scope: 'project', path: saved(json({ primary_command: text })) }),
    },
    'search query': { read: termsOf },
    'text to be searched': {
      read: (text) => [foldText(text), tokensOf(text), snippetOf(text, termsOf('a b'))],
    },
    'text to be shared': { read: likelySecretIn },
    'text to be shown or sent': { read: (text) => [printable(text), inert(text), fenced(text)] },
  };
}

function readStream(text: string): void {
  const event = json({ type: 'assistant', message: { content: [{ type: 'text', text }] } });

  for (const adapter of [claude, codex, cursor, gemini]) {
    const transcript = new Transcript({ onProgress() {}, onUsage() {}, onHopeless() {} });
    const reader = adapter.createReader(transcript);

    for (const chunk of chunksOf(`${text}\n${event}\n`)) reader.stdout(chunk);
    for (const chunk of chunksOf(text)) reader.stderr(chunk);
    reader.end();
  }
}

function chunksOf(text: string): string[] {
  return text.match(/[^]{1,64}/g) ?? [];
}

async function drain(items: AsyncIterator<unknown>): Promise<void> {
  while (!(await items.next()).done);
}
