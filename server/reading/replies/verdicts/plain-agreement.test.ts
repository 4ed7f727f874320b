import { expect, test } from 'vitest';
import { readReply } from '../read-reply';

const read = (reply: string) => readReply(reply, { keys: ['K1'], asked: ['K1'] });

test.each([
  'K1: Agree. One file is enough; the backup story remains open.',
  'K1: Agree. One file is enough. That does not cover the archive.',
  'K1: Agree. It holds until a second writer appears.',
  'K1: Agree. The table needs an owner.',
  'K1: Agree. Rename the column.',
  'K1: Accept. One file, with the edits below.',
  'K1: Agree. It is small. It is quick. It is known. It is free. It is local. It is ours.',
  '### K1 Race between claim and ack\nAgree. The race is real. The mutex does not fix it.',
  '### K1 Queue choice (major)\nAgree. It is quick. Production must use something durable.',
  '[K1] Agreed, this is a real problem. The lock you describe deadlocks.',
  '[K1] AGREE: the pattern fits.\nYour claim: "it is idempotent" is wrong, and this is a blocker.',
  '[K1] Verified. The index exists. It does not cover the tenant column.',
  '[K1] Corrected: the timeout is 30 s.',
  '[K1] Confirmed. The limit is 100. That is too low.',
  '[K1] Great idea. It doubles our storage bill.',
  'K1: Accepted. One change: a shorter lease.',
  'K1: Accepted, scoped to the worker.',
  'K1: Accepted as a stopgap.',
  '### K1 Locks\nStatus: Fixed\nIssue found: two spellings of the flag',
  '### K1 Retry failed sends\nAgree. It is simple. That does not cover the archive.',
  '### K1 The index is missing\nAgree. The severity is overstated.',
  '### K1 The lock is missing\nAgree. Nothing takes it. The proposed fix hangs.',
  '### K1 The lock is missing\nAgree. Nothing takes it. Deferred to May.',
  'K1: Fixed. The lock is taken first. The docs should say so.',
  'K1: Conceded. The lock is late. Document the order.',
  '[K1] AGREE: one file is enough. Document the limit.',
  '| Point | Verdict |\n|-|-|\n| K1 | Agree |\n\n### K1\nIt is small. It holds until May.',
])('%j says more than why', (reply) => {
  expect(read(reply)).toMatchObject({ stances: [], unclear: [{ key: 'K1' }] });
});

test.each([
  'K1: Agree. One file is enough; it is easy to copy.',
  'K1: Agree. No server has to be run.',
  'K1: Agree. It is small. With the lock, writes are ordered.',
  'K1: Fixed. The lock is taken first. A second writer does not start until it is free.',
  '[K1] AGREE: a retry must not bill twice. If one comes, the key stops it; no row is added.',
  '[K1] AGREE: it is stable. Use cases are few; document order is kept. Read the code to be sure.',
  '[K1] AGREE: it is small.\nDo not hesitate to ask.',
])('%j is taken at its word', (reply) => {
  expect(read(reply)).toMatchObject({ stances: [{ stance: 'AGREE' }], unclear: [] });
});

test.each([
  '\n\nThe migration drops the table and nobody notices.',
  '\n- No index, so it is slow',
  '\n\nAlso, it does not survive a crash.',
])('%j between two agreements is not taken for a reason', (words) => {
  const keys = ['K1', 'K2'];
  const { unclear } = readReply(`[K1] AGREE: ok.${words}\n\n[K2] AGREE: ok`, { keys, asked: keys });
  expect(unclear).toMatchObject([{ text: words.trim() }]);
});
