import { expect, test } from 'vitest';
import { analysedProblem, approveShown, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { approvedProblem } from '@/server/testing/sending';

const point = (key, topic, primary = 'So be it.') => ({ key, topic, primary, status: 'open' });

/** #1 and d-1 stand, and #2 has been analysed and selected. */
async function opposing(...points) {
  const ledger = await testLedger({ secondary_names: ['gemini'] });
  const { person } = ledger;
  await approvedProblem(person, 'Never force-release a slot');
  await person.records.commit({ text: 'No timers in the library' });
  const problemId = await analysedProblem(person, { points });
  const select = async () => {
    const analysisId = (await person.problems.get({ problemId })).analysis.id;
    await person.decisions.acceptAnalysis({ problemId, analysisId });
  };
  await select();

  const preview = () => person.decisions.previewApproval({ problemId });
  const offered = async () => (await preview()).opposed.map(({ id }) => id);
  const approve = async (supersede) =>
    person.decisions.approve({ problemId, digest: (await preview()).digest, supersede });
  const reply = (body) => person.reviews.addReply({ problemId, reviewer: 'gemini', body });
  const standing = async () =>
    (await person.records.list()).records
      .filter(({ status }) => status === 'active')
      .map(({ id }) => id)
      .sort();
  return { ...ledger, problemId, select, preview, offered, approve, reply, standing };
}

test.each([
  ['Goes against #1: timeouts', ['p-1']],
  ['**Goes against** record #1 and d-1', ['p-1', 'd-1']],
  ['Goes against `d-1`, in keeping with #1', ['d-1']],
  ['In keeping with #1', []],
  ['It no longer goes against #1', []],
  ['Goes against #12 of the bug tracker', []],
  ['Goes against #2', []],
])('the primary’s point "%s" offers %j', async (topic, ids) => {
  expect(await (await opposing(point('K1', topic))).offered()).toEqual(ids);
});

test.each([
  ['NEW (blocker): Goes against #1: it frees a held slot.', ['p-1']],
  ['[K1] DISAGREE (major): d-1 forbids a timer.', ['d-1']],
  ['[K1] AGREE: as #1 has it.', []],
  ['[K1] DISAGREE (major): see vendor/pool#1 and card-1.', []],
])('the reply "%s" offers %j', async (body, ids) => {
  const { reply, offered } = await opposing(point('K1', 'Timeouts'));
  await reply(body);
  expect(await offered()).toEqual(ids);
});

test('the offer goes with the words behind it, and with a decision that was never shown', async () => {
  const { person, problemId, reply, offered } = await opposing(point('K1', 'Goes against #1'));
  await person.records.commit({ text: 'Written since the prompt' });
  await reply('[K1] DISAGREE: d-1 and d-2 forbid it.');
  expect(await offered()).toEqual(['p-1', 'd-1']);

  await reply('[K1] AGREE: I misread them.');
  await pasteAnalysis(person, problemId, { points: [point('K2', 'Only warn')] });
  expect(await offered()).toEqual([]);
});

test('what is superseded stands again whenever its successor does not', async () => {
  const { person, problemId, approve, standing, store } = await opposing(point('K1', 'Timeouts'));
  await approve(['#1', 'd-1']);
  expect(await standing()).toEqual(['p-2']);

  await person.decisions.reopen({ problemId });
  expect(await standing()).toEqual(['d-1', 'p-1']);
  await person.decisions.undoReopen({ problemId });
  await store.rebuild();
  expect(await standing()).toEqual(['p-2']);

  await person.problems.delete({ problemId });
  expect(await standing()).toEqual(['d-1', 'p-1']);
  await person.problems.delete({ problemId: 1 });
  await person.problems.restore({ problemId });
  await person.problems.restore({ problemId: 1 });
  expect(await standing()).toEqual(['p-2']);
});

test('approving the same decision again keeps the choice, and another decision does not', async () => {
  const { person, problemId, approve, standing, preview } = await opposing(point('K1', 'Timeouts'));
  const edit = (context) => person.problems.edit({ problemId, title: 'Slots leak', context });
  await approve(['p-1', 'd-1']);

  await edit('Often.');
  expect((await preview()).opposed.map(({ chosen }) => chosen)).toEqual([true, true]);
  await approve();
  expect(await standing()).toEqual(['p-2']);

  await edit('Seldom.');
  await approve(['d-1']);
  expect(await standing()).toEqual(['p-1', 'p-2']);

  const { alternativeId } = await person.alternatives.add({ problemId, title: 'Only warn' });
  await person.decisions.select({ problemId, alternativeId, rationale: 'It is safer.' });
  await approveShown(person, problemId);
  expect(await standing()).toEqual(['d-1', 'p-1', 'p-2']);
});

test('nothing is superseded unasked, and a refusal approves nothing', async () => {
  const { person, approve, standing } = await opposing(point('K1', 'Goes against #1'));
  await person.records.supersede({ id: 'd-1', text: 'One timer at most' });

  await expect(approve(['p-1', 'd-1'])).rejects.toThrow('d-1 is not a standing decision');
  await expect(approve(['p-2'])).rejects.toThrow('cannot supersede itself');
  await expect(approve(['d-9'])).rejects.toThrow('no decision d-9');
  expect(await standing()).toEqual(['d-2', 'p-1']);

  await approve();
  expect(await standing()).toEqual(['d-2', 'p-1', 'p-2']);
});
