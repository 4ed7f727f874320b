import { readAnalysis } from '@/server/debate/proposals/read-analysis';
import { readReply } from '@/server/debate/replies/read-reply';
import { limits } from '@/server/limits';
import { report } from './report';

const TARGET_MS = 1000;
const keys = Array.from({ length: 200 }, (_, index) => `K${index + 1}`);

/** Each is repeated to fill a text. */
const REPLY_SHAPES: Record<string, string> = {
  'verdict lines': '[K1] AGREE: one file is enough for now\n',
  'one verdict, long body': 'Verdict: agree, so, and; I agree. ',
  'statements on a line': 'K1: agree; ',
  'key ranges': 'K1-K40, K41-K80: agree\n',
  clauses: 'K1: was agree, agree, agree, ',
  'one word': 'a',
  words: 'and agree ',
  spaces: ' ',
  'spaces between words': `K1${' '.repeat(3000)}x`,
  tabs: 'a\t',
  'blank lines': '\n',
  'nested quotes': '> ',
  'nested lists': '- ',
  'shallow nested lists': '- - - - - - x\n',
  'emphasis runs': '*a **b _c ',
  asterisks: '*',
  strikes: '~~a<s>',
  brackets: '[',
  links: '[a](',
  backticks: '`a``',
  fences: 'My review:\n```\nK1 x\n```\n',
  tags: '<point key="K1"><think',
  'table rows': '| K1 | Agree | fine |\n',
  'table cells': '|a',
  headings: '## K1\n',
  'new points': 'NEW:\n- a concern\n- another\n',
  evidence: 'EVIDENCE: a/b.c:1, a.b.c.d.e.f (a.b `x',
  paths: '`.a.a.a.a.a.a.a.a',
  'nested JSON': '{"points":[',
  punctuation: ':-,. (',
};

const ANALYSIS_SHAPES: Record<string, string> = {
  braces: '{',
  'nested objects': '{"summary":',
  'many blocks': '{"summary":"a","solution":"b"}\n',
  'many broken blocks': '{"summary":"a",,"solution" "b"}\n',
  'unclosed snippets': '```\n{"a": "\n```\n',
  spaces: `{${' '.repeat(5000)}`,
};

/**
 * A reader gives up early on most texts of the largest size, so each shape is also tried at
 * sizes just inside the reader's own bounds, where it does the most work.
 */
function textsOf(shape: string): string[] {
  const fill = (unit: string, size: number): string =>
    unit.repeat(Math.ceil(size / unit.length)).slice(0, size);
  const longLines = `${fill(shape, 7900)}\n\n`;

  return [limits.textBytes, 190_000, 60_000, 15_000].flatMap((size) => [
    fill(shape, size),
    `[K1] ${fill(shape, size - 5)}`,
    fill(longLines, size),
    fill(`K1: ${fill(shape, 900)}\n`, size),
    `\`\`\`\n${fill(longLines, size - 8)}\n\`\`\``,
  ]);
}

function measure(name: string, texts: string[], read: (text: string) => unknown): void {
  const times = texts.map((text) => {
    const start = performance.now();
    read(text);
    return performance.now() - start;
  });

  report(name, Math.max(...times), 'ms', TARGET_MS);
}

for (const [name, shape] of Object.entries(REPLY_SHAPES)) {
  measure(`reply: ${name}`, textsOf(shape), (text) => readReply(text, { keys, asked: keys }));
}
for (const [name, shape] of Object.entries(ANALYSIS_SHAPES)) {
  const texts = textsOf(shape).flatMap((text) => [
    text,
    `{"summary": "a", "solution": "${text}",}`,
  ]);
  measure(`analysis: ${name}`, texts, readAnalysis);
}
