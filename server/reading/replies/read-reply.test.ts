import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { limits } from '@/server/limits';
import { readReply } from './read-reply';

const keys = ['K1', 'K2', 'K3'];
const read = (...lines: string[]) => readReply(lines.join('\n'), { keys, asked: keys });

const FORMAT = [
  'SUMMARY: <your overall view>',
  'SOLUTION: <what you would do instead, if anything>',
  '[KEY] AGREE|DISAGREE|PARTIAL|UNSURE: <why>',
  'EVIDENCE: <path:line> `<exact quote>`',
  'NEW: <one concern that no point covers>',
  'OPEN: <what you could not settle>',
];

test.each(['  ', '    ', '\t'])('a follow-on line indented by %j joins the reason', (indent) => {
  const { stances } = read(
    '[K1] DISAGREE: two writers race',
    `${indent}and one loses its row`,
    '[K2] AGREE: fine',
  );
  expect(stances[0].reason).toBe('two writers race\nand one loses its row');
});

test('reads a reply in the requested format', () => {
  const receipt = read(
    'SUMMARY: Mostly sound.',
    'It needs a lock.',
    'SOLUTION: Use WAL.',
    '[K1] AGREE: one file is enough',
    '**[k2] DISAGREE:** two writers race.',
    'For example, if both start at once:',
    '- both open the file',
    'EVIDENCE: src/db.ts:14 `open(file, "w");`',
    '[K9] AGREE: fine',
    'NEW: Nothing migrates old files.',
    'OPEN: Which disk?',
  );

  expect(receipt).toEqual({
    stances: [
      { key: 'K1', stance: 'AGREE', reason: 'one file is enough', line: 4 },
      {
        key: 'K2',
        stance: 'DISAGREE',
        reason: 'two writers race.\nFor example, if both start at once:\nboth open the file',
        line: 5,
      },
    ],
    unanswered: ['K3'],
    unclear: [],
    marks: [
      { kind: 'summary', keys: [], line: 1, lastLine: 2 },
      { kind: 'summary', keys: [], line: 3, lastLine: 3 },
      { kind: 'stance', keys: ['K1'], line: 4, lastLine: 4 },
      { kind: 'stance', keys: ['K2'], line: 5, lastLine: 5 },
      { kind: 'reason', keys: ['K2'], line: 6, lastLine: 7 },
      { kind: 'evidence', keys: ['K2'], line: 8, lastLine: 8 },
      { kind: 'stance', keys: [], line: 9, lastLine: 9 },
      { kind: 'concern', keys: [], line: 10, lastLine: 10 },
      { kind: 'summary', keys: [], line: 11, lastLine: 11 },
    ],
    unknownKeys: [{ key: 'K9', line: 9 }],
    contradictions: [],
    newPoints: [{ text: 'Nothing migrates old files.', line: 10 }],
    quotes: [{ source: 'src/db.ts:14', quote: 'open(file, "w");', key: 'K2', line: 8 }],
    summary: 'Mostly sound.\nIt needs a lock.',
    solution: 'Use WAL.',
    open: 'Which disk?',
    warnings: [],
  });
});

test.each([
  ['bare', FORMAT],
  [
    'with its instructions',
    readFileSync('server/prompts/handoff/reply-format.md', 'utf8').trim().split('\n'),
  ],
  ['with severities', FORMAT.map((line) => line.replace(/(UNSURE|NEW):/, '$1 (<severity>):'))],
  [
    'in a sentence',
    ['Agreed: K2', '[K1] File (open)', '', `Reply as before: ${FORMAT[2]}. Go on.`],
  ],
  ['fenced', ['```', ...FORMAT, '```']],
  ['after a handoff', ['NEW: old', '[K1] File (open)', 'Primary: agree', '', ...FORMAT]],
])('the reply format yields nothing when echoed %s', (_, lines) => {
  const receipt = read(...lines);
  expect({ ...receipt, marks: [] }).toEqual({ ...read('Hello.'), marks: [] });
  expect(receipt.marks).toMatchObject([{ kind: 'courtesy', line: 1, lastLine: lines.length }]);
});

test('an answer that is printed twice counts once', () => {
  const answer = ['SUMMARY: ok', '[K1] AGREE: ok', 'EVIDENCE: a.ts:1 `let a`', 'NEW: No metrics'];
  expect({ ...read(...answer, ...answer), marks: [] }).toEqual({ ...read(...answer), marks: [] });
});

test('different verdicts on one point cancel out', () => {
  expect(read('[K1] AGREE: ok', '', '[K1] DISAGREE: no')).toMatchObject({
    stances: [],
    contradictions: [{ key: 'K1', lines: [1, 3] }],
    unclear: [{ key: 'K1', text: '[K1] AGREE: ok\n[K1] DISAGREE: no', line: 1 }],
  });
});

test('a remark in the summary does not unsettle the verdict line', () => {
  const { stances } = read(
    'SUMMARY: I agree with K1 but worry about locks. I disagree with K2.',
    '[K1] AGREE: fine',
    '[K2] PARTIAL: half of it',
  );
  expect(stances.map(({ stance, line }) => [stance, line])).toEqual([
    ['AGREE', 2],
    ['PARTIAL', 3],
  ]);
});

test('points in doubt are listed with their lines', () => {
  expect(read('<think>', 'hm', '</think>', 'K1: agree, but no', 'K2: hard to say').unclear).toEqual(
    [
      { key: 'K1', text: 'K1: agree, but no', line: 4 },
      { key: 'K2', text: 'K2: hard to say', line: 5 },
    ],
  );
});

test.each([
  ['## K1 Storage\nIt is small.\n\n**Verdict:** Agree', 'It is small.', 4],
  ['### K1\n- **Stance:** Agree\n- **Reason:** small', 'small', 2],
  [
    '| Key | Verdict | Why |\n|-|-|-|\n| K1 | Agree | `a \\| b` is **fine** |',
    '`a \\| b` is fine',
    3,
  ],
  ['K1: It is opened twice. I disagree. Fix it.', 'It is opened twice. I disagree. Fix it.', 1],
  ['K1: I agree that one file is enough.', 'I agree that one file is enough.', 1],
  ['## Agree\n- K1: small', 'small', 2],
  ['[K1] AGREE: it is small\n  and simple', 'it is small\nand simple', 1],
  [
    '| Key | Verdict | Why |\n|-|-|-|\n| K1 | Disagree | big |\n\n### K1\nIt grows.',
    'big\nIt grows.',
    3,
  ],
  ['[K1] DISAGREE: it grows\n[K1] DISAGREE: as I said before', 'it grows\nas I said before', 1],
  ['[K1] File (open)\nPrimary: one file\nDISAGREE: too big', 'too big', 3],
  ['```json\n[{\n"key": "K1",\n"stance": "agree", "reason": "small"}]\n```', 'small', 3],
  [`[K1] AGREE: ${'x'.repeat(5000)}`, 'x'.repeat(5000), 1],
])('finds the reason and the line (%#)', (reply, reason, line) => {
  expect(read(reply).stances).toMatchObject([{ reason, line }]);
});

describe('new points', () => {
  test.each([
    ['NEW: one\nNEW: two', ['one', 'two']],
    ['NEW:\n- one\n  - detail\n- two\n\nHope this helps.', ['one\ndetail', 'two']],
    [
      '## Additional concerns\n1. **Metrics.** None exist.\n2. K1 and K2 clash',
      ['Metrics. None exist.', 'K1 and K2 clash'],
    ],
    [
      '**New points**\n\n**If the disk fills**\nIt hangs.\n\n**Open questions**\nWhy?',
      ['If the disk fills\nIt hangs.'],
    ],
    ['NEW: No-op sends are billed', ['No-op sends are billed']],
    ['NEW: **No issues found.**', []],
    ['[K1] AGREE: ok\n\nOne more concern: the disk fills.', ['the disk fills.']],
    ['## 3) New issues in the revision\n1. Lost carts\n2. No alarm', ['Lost carts', 'No alarm']],
    ['### What the proposal misses\n- Backups\n- Alarms\n\nThanks!', ['Backups', 'Alarms']],
    ['Additional considerations:\n- Backups', ['Backups']],
    [
      '## Concerns\n\nIt empties the table.\n\nIt is slow.',
      ['It empties the table.', 'It is slow.'],
    ],
    [
      '## Findings\n### Missing tests\nAdd some.\n### Minor\n- naming',
      ['Missing tests\nAdd some.', 'naming'],
    ],
    ['## Risks\n| # | Risk | Cure |\n|-|-|-|\n| 1 | Full disk | Alarm |', ['Full disk — Alarm']],
    ['- [P1] No timeout — a.ts:3', ['No timeout — a.ts:3']],
    ['NEW: None of the callers check it.', ['None of the callers check it.']],
    ['NEW: No new connections can be opened.', ['No new connections can be opened.']],
    ['NEW: None.\n\nLet me know!\n\nNEW: n/a\nNEW: No further concerns.\nNEW:\n- (none)', []],
    [
      '{"verdict": "needs-attention", "findings": [{"title": "Hang", "body": "No timeout"}]}',
      ['Hang: No timeout'],
    ],
  ])('%j', (reply, texts) => {
    expect(read(reply).newPoints.map(({ text }) => text)).toEqual(texts);
  });

  test('are capped, with a warning', () => {
    const receipt = read(...Array.from({ length: 60 }, (_, index) => `NEW: concern ${index}`));
    expect(receipt.newPoints).toHaveLength(50);
    expect(receipt.warnings).toContain('Read only the first 50 of 60 new points.');
    expect(receipt.unclear.map(({ text }) => text)).toEqual(
      Array.from({ length: 10 }, (_, index) => `NEW: concern ${50 + index}`),
    );
  });
});

test.each([
  ['[K1] DISAGREE (blocker): why', 'blocker'],
  ['[K1] PARTIAL [minor]: why', 'minor'],
  ['[K1] DISAGREE: why\nSeverity: major', 'major'],
  ['[K1] DISAGREE: it races. This is a blocker.', 'blocker'],
  ['### K1 Locks (HIGH)\nVerdict: Disagree', 'major'],
  ['NEW (major): why', 'major'],
  ['NEW: [critical] why', 'blocker'],
  ['Nit: a typo', 'minor'],
  ['- [P0] why', 'blocker'],
  ['- [P3] why', 'minor'],
  ['### MAJOR-2 It leaks', 'major'],
  ['## Critical issues\n- why', 'blocker'],
  ['[K1] DISAGREE (high confidence): why', undefined],
  ['[K1] DISAGREE: a major release is due, and this is not a blocker', undefined],
  ['[K1] AGREE (minor): why', undefined],
])('the severity of %j is %s', (reply, severity) => {
  const { stances, newPoints } = read(reply);
  expect([...stances, ...newPoints].map((each) => each.severity)).toEqual([severity]);
});

describe('quotes', () => {
  test.each([
    ['**EVIDENCE:** `a/b.ts:3-5` — `if (x) return;`', 'a/b.ts:3-5', 'if (x) return;'],
    ['EVIDENCE: b.ts:3 ``say(`hi`)``', 'b.ts:3', 'say(`hi`)'],
    ['Evidence: README.md "one writer only"', 'README.md', 'one writer only'],
    ['EVIDENCE: `a * b * c` (b.ts#L3)', 'b.ts#L3', 'a * b * c'],
    ['EVIDENCE: Makefile:3\n```\nall:\n\tcp a b\n```', 'Makefile:3', 'all:\n\tcp a b'],
    ['Evidence:\n- b.ts:3 `close(a)`', 'b.ts:3', 'close(a)'],
    ['EVIDENCE: b.ts:3 const a = 1;', 'b.ts:3', 'const a = 1;'],
    ['[K1] DISAGREE: racy. EVIDENCE: b.ts:3 `open(a)`', 'b.ts:3', 'open(a)'],
    ['It leaks. See b.ts:3: `const a = open(x)`.', 'b.ts:3', 'const a = open(x)'],
  ])('%j is one', (reply, source, quote) => {
    expect(read(reply).quotes).toMatchObject([{ source, quote }]);
  });

  test.each([
    'EVIDENCE: b.ts:9 never calls `unlock()`',
    'EVIDENCE: b.ts:9 `unlock()` is missing',
    'Add this. b.ts:20: `await lock.acquire(x, y)`',
    'b.ts:20: `acquireLock`',
    'b.ts:20\n```ts\nconst proposed = 1;\n```',
    '> EVIDENCE: b.ts:3 `let a = 1`',
  ])('%j is none', (reply) => {
    expect(read(reply).quotes).toEqual([]);
  });
});

describe('warnings', () => {
  test.each(['[K1] AGREE: fine, and', '[K1] AGREE: see\n```ts\nopen(', '[K1] AGREE: first,'])(
    '%j looks cut off',
    (reply) => {
      expect(read(reply).warnings).toEqual(['The reply looks cut off.']);
    },
  );

  test('a line that is too long to read to its end is named', () => {
    const long = `[K2] AGREE: ${'x'.repeat(8000)}. [K3] DISAGREE: slow`;

    expect(read('[K1] AGREE: ok', long)).toMatchObject({
      unanswered: ['K2', 'K3'],
      unclear: [
        { key: null, text: expect.stringMatching(/x\. \[K3\] DISAGREE: slow$/), line: 2 },
        { key: 'K2', line: 2 },
      ],
      warnings: ['Read only the first 8000 characters of line 2.'],
    });
    expect(read(long, long, long).warnings[0]).toContain('of line 1 and of 2 more.');
    expect(read(long.slice(0, 8000)).warnings).toEqual([]);
  });

  test.each(['\n', '12:00:01 INFO GET /health 200\n', '> ', 'word '.repeat(200) + '\n'])(
    'gives up on a huge reply (%#)',
    (filler) => {
      const huge = filler.repeat(Math.floor(limits.textBytes / filler.length));
      expect(read('[K1] AGREE: ok', huge)).toMatchObject({
        stances: [],
        unanswered: keys,
        unclear: [{ key: null, line: 1 }],
        marks: [{ kind: 'unclear', line: 1 }],
        warnings: [expect.stringMatching(/^Gave up.*No verdict/)],
      });
    },
  );
});

test('a tag before the key of a title does not part the words from their point', () => {
  const { stances, unclear } = read('### [storage] [K1] — OVERKILL', 'One table would do.');
  expect([stances, unclear.map(({ key }) => key)]).toEqual([[], ['K1']]);
});
