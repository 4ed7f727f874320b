import { join } from 'shlex';
import { expect, test } from 'vitest';
import { WHY_WORK_WAITS } from '@/machines/work-steps';
import { BUILDS, FIXED_WORKER, readIn, readyToSend, sendAndWait } from '@/server/testing/sending';
import { queryFile } from '@/server/testing/tables';

const sendingId = 1;
const FAILING = join([
  process.execPath,
  '-e',
  'console.log(1 + 1, "tests failed"); process.exit(1)',
]);

test('an addendum is approved as the old brief plus new words, and that is what is sent', async () => {
  const { person, primary, problemId } = await readyToSend([BUILDS], { checks: [FAILING] });
  await sendAndWait(person, problemId);

  const input = { sendingId, addendum: 'Mend the tests too.', items: ['Check1'] };
  const { brief, digest } = await person.sending.previewAddendum(input);
  expect(brief.startsWith(primary.prompts()[0])).toBe(true);
  expect(brief).toMatch(/Mend the tests too[^]+2 tests failed/);
  expect((await person.sending.previewAddendum({ ...input, items: [] })).brief).not.toMatch(
    /which failed|2 tests failed/,
  );

  await expect(
    person.sending.approveAddendum({ ...input, addendum: 'Something else', digest }),
  ).rejects.toThrow('changed since it was shown');
  await person.sending.approveAddendum({ ...input, digest });
  await expect(person.sending.approveAddendum({ ...input, digest })).rejects.toThrow(
    'The approval has changed',
  );

  await sendAndWait(person, problemId);
  expect(primary.prompts()[1]).toBe(brief);
  expect(await person.sending.text({ sendingId })).toBe(primary.prompts()[0]);
});

test("reopening keeps the failure as an agent's note, and no path gets into the log", async () => {
  const { person, primary, project, problemId } = await readyToSend([BUILDS], {
    checks: [FAILING],
  });
  await sendAndWait(person, problemId);
  await person.sending.reopenWithFailure({ sendingId });

  expect(await person.problems.get({ problemId })).toMatchObject({
    state: 'open',
    notes: [
      { author: 'claude', authority: 'agent', body: expect.stringContaining('2 tests failed') },
    ],
  });

  const log = JSON.stringify(
    queryFile(project.ledgerFile, 'SELECT data FROM Event UNION SELECT body FROM Text'),
  );
  expect(log).toContain('Added the outbox.');
  for (const local of [project.root, primary.folder, project.copiesFolder]) {
    expect(log).not.toContain(local);
  }
});

test('a report opens with its conclusion, and keeps the rest', async () => {
  const { person, problemId } = await readyToSend([{ ...BUILDS, progress: 'Reading.' }]);
  await sendAndWait(person, problemId);

  const [{ report }] = await person.sending.list({ problemId });
  expect(report).toBe(`${BUILDS.answer}\n\n---\n\n**Earlier in the run**\n\nReading.`);
});

test('a fix of a failed run goes on from what it left, and applies both', async () => {
  const { person, primary, project, problemId } = await readyToSend([{ ...BUILDS, fail: 'crash' }]);
  await sendAndWait(person, problemId);
  expect(await person.problems.get({ problemId })).toMatchObject({ nextStep: 'retry' });

  primary.setRules([{ writeFiles: { 'rest.js': 'the rest' }, answer: 'Finished.' }]);
  const input = { sendingId, items: ['failure'] };
  const { digest } = await person.sending.previewAddendum(input);
  await person.jobs.wait(await person.sending.fix({ ...input, digest }));

  expect(primary.prompts()[1]).toContain('did not finish (failed)');
  expect((await person.sending.list({ problemId }))[1]).toMatchObject({
    carriedOver: true,
    can: null,
    warnings: [],
  });
  expect(['src/worker.js', 'rest.js'].map((file) => readIn(project, file))).toEqual([
    FIXED_WORKER,
    'the rest',
  ]);
  expect(await person.problems.get({ problemId })).toMatchObject({
    state: 'sent',
    nextStep: 'accept',
  });
});

test('a fix that fails leaves the result that it went on from', async () => {
  const { person, primary, problemId } = await readyToSend([{ ...BUILDS, fail: 'crash' }]);
  await sendAndWait(person, problemId);
  primary.setRules([{ fail: 'crash' }]);
  const input = { sendingId, items: ['failure'] };
  await person.jobs.wait(
    await person.sending.fix({ ...input, ...(await person.sending.previewAddendum(input)) }),
  );

  expect(await person.sending.list({ problemId })).toMatchObject([
    { can: 'apply' },
    { can: 'apply' },
  ]);
});

test('only the person accepts, only work that stands, and later work needs accepting again', async () => {
  const { person, agent, primary, problemId } = await readyToSend([BUILDS]);
  const standing = () => person.problems.get({ problemId });
  await sendAndWait(person, problemId);
  await expect(agent.sending.accept({ sendingId })).rejects.toThrow('Only the person');
  await person.sending.accept({ sendingId });
  expect(await standing()).toMatchObject({ state: 'accepted', nextStep: 'none' });
  expect(await person.compat.status({ problemId })).toMatchObject({ status: 'sent' });

  primary.setRules([{ fail: 'crash' }]);
  await sendAndWait(person, problemId);
  expect(await standing()).toMatchObject({ state: 'accepted', nextStep: 'retry' });

  primary.setRules([{ writeFiles: { 'more.js': 'more' }, answer: 'Done.' }]);
  await sendAndWait(person, problemId);
  expect(await standing()).toMatchObject({ state: 'sent', nextStep: 'accept' });
  for (const unseen of [1, 2])
    await expect(person.sending.accept({ sendingId: unseen })).rejects.toThrow(
      'not the latest work',
    );
});

test.each([
  ['retry', { fail: 'crash' as const }, []],
  ['inspectNoChange', { answer: 'Done!' }, []],
  ['fixChecks', BUILDS, [FAILING]],
  ['accept', BUILDS, []],
])('work at the step %s needs the person, with its reason', async (step, rule, checks) => {
  const { person, problemId } = await readyToSend([rule], { checks });
  await sendAndWait(person, problemId);

  expect(await person.problems.list()).toMatchObject([{ needsYou: true, nextStep: step }]);
  expect(await person.compat.status({ problemId })).toMatchObject({
    needs_you_reason: WHY_WORK_WAITS[step],
  });
  const timeline = await person.problems.activity({ problemId });
  expect(timeline.some(({ failed }) => failed)).toBe(step !== 'accept');
});

test('an addendum after an edit writes the brief anew, and keeps the earlier addenda', async () => {
  const { person, primary, problemId } = await readyToSend([BUILDS]);
  async function fix(sendingId: number, addendum: string) {
    const preview = await person.sending.previewAddendum({ sendingId, addendum });
    await person.jobs.wait(
      await person.sending.fix({ sendingId, addendum, digest: preview.digest }),
    );
    return preview.isRewritten;
  }
  await sendAndWait(person, problemId);
  expect(await fix(1, 'First addendum')).toBe(false);

  await person.alternatives.edit({ alternativeId: 1, title: 'Use an encrypted outbox' });
  expect(await fix(2, 'Second addendum')).toBe(true);
  expect(primary.prompts()[2]).toMatch(
    /Use an encrypted outbox[^]+First addendum[^]+Second addendum/,
  );
});
