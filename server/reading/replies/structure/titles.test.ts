import { expect, test } from 'vitest';
import { readReply } from '../read-reply';

const read = (reply: string) => readReply(reply, { keys: ['K1'], asked: ['K1'] });
const concerns = (reply: string) => read(reply).newPoints.map(({ text }) => text);

test.each([
  'Amendments',
  'Still wrong',
  'The weakest step',
  'Issues to be addressed',
  'New risks in the response',
  'Where the plan still limps',
  'Other notes',
  'What I would add',
])('%j announces concerns', (title) => {
  expect(concerns(`## ${title}\n- It hangs`)).toEqual(['It hangs']);
});

test.each([
  '## Findings agreed last week\n- It hangs',
  '## Things to fix (done)\n- It hangs',
  '## Reply to the new findings\n- It hangs',
  '## What they missed\n- It hangs',
  '## Summary of findings\n- It hangs',
  'Issue: APP-12',
  '## Findings\n\nI took them in turn.\n\n- [K1] AGREE: ok',
])('%j holds no new concern, and is shown', (reply) => {
  expect(concerns(reply)).toEqual([]);
  expect(read(reply).unclear.at(-1)?.text).toMatch(/It hangs|APP-12|in turn/);
});

test('numbered lines are titles, and each ends the section before it', () => {
  expect(
    concerns(
      '1. Votes\n[K1] AGREE: ok\n\n2. Other risks\nIt hangs.\n\n3. Timing\nIt runs at noon.',
    ),
  ).toEqual(['It hangs.']);
  expect(concerns('**1. Ranking**\n**Minor:**\n- It hangs\n\n**2. Timing**\nAt noon.')).toEqual([
    'It hangs',
  ]);
});

test('the steps of a reproduction are no titles', () => {
  expect(
    read('[K1] DISAGREE: it hangs\n\n1. Start it\n\n```\nrun\n```\n\n2. Kill it\n\nIt stays.'),
  ).toMatchObject({ stances: [{ reason: expect.stringContaining('It stays.') }], unclear: [] });
});

test('a reservation in a section on the whole is unclear, whatever else is disputed', () => {
  const reply = '[K1] DISAGREE: slow\n\n## Conclusion\n';
  expect(read(`${reply}Good, but get a licence.`).unclear).toHaveLength(1);
  expect(read(`${reply}Good, but for K1.`).unclear).toEqual([]);
  expect(read(`${reply}Sound. Please let me know what you decide.`).unclear).toEqual([]);
});

test('a preface is no concern, and does not swallow the list below it', () => {
  const reply = '## Gaps\n\nTwo stand out.\n\n1. It hangs.\n2. It leaks.';
  expect(concerns(reply)).toEqual(['It hangs.', 'It leaks.']);
  expect(read(reply).unclear).toMatchObject([{ text: 'Two stand out.' }]);
});

test.each(['**Clock skew (new finding)**', '### 2. Other risks of the clock'])(
  'among concerns, %j is the title of one, and keeps its words',
  (title) => {
    expect(concerns(`## Findings\n\n${title}\nIt drifts.`)).toEqual([
      expect.stringMatching(/clock.*\nIt drifts/i),
    ]);
  },
);

test('a numbered NEW is a concern, and no unknown point', () => {
  expect(concerns('**NEW-1 (major):** It hangs.')).toEqual(['It hangs.']);
});

test.each([
  ['**Rejected, with reasons:**\n- K1 too costly', 'DISAGREE'],
  ['**Accepted and folded in:**\n- K1 the lease is shorter', 'AGREE'],
  ['**Accepted with modification (1):**\n- K1 the lease is shorter', 'PARTIAL'],
  ['Accepted in full (1): K1', 'AGREE'],
  ['## Disputed: K1 Lease length\nIt is long enough.', 'DISAGREE'],
  ['### Finding K1: lease length\nAgreed.', 'AGREE'],
  ['### Storage — K1 (lease length)\nAgreed.', 'AGREE'],
  ['### Compared with K1: the queue\nAgreed.', undefined],
  ['## Accepted and deferred\n- K1 the lease', undefined],
  ['## Agreements and open questions\n- K1 the lease', undefined],
  ['## Agree / Disagree\n- K1 the lease', undefined],
  ['## Rejected\n- K1 the lease. Partly taken up.', undefined],
])('the title in %j gives %s', (reply, stance) => {
  const { stances, unclear } = read(reply);
  expect(stances[0]?.stance).toBe(stance);
  expect(unclear.length > 0).toBe(!stance);
});
