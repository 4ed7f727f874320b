import { expect, test } from 'vitest';
import { analysedProblem, testLedger } from '@/server/testing/ledger';

async function analysed() {
  const ledger = await testLedger();
  const { person } = ledger;
  const problemId = await analysedProblem(person);
  const show = () => person.problems.get({ problemId });
  const preview = (choice) => person.decisions.previewApproval({ problemId, choice });
  const approve = async (choice) =>
    person.decisions.approve({ problemId, choice, digest: (await preview(choice)).digest });
  const { alternativeId } = await person.alternatives.add({ problemId, title: 'Do it by hand' });
  const analysisId = (await show()).analysis.id;
  return { ...ledger, problemId, alternativeId, analysisId, show, preview, approve };
}

test.each([
  ['a recommendation', ({ analysisId }) => ({ analysisId })],
  ['an option passed over', ({ analysisId }) => ({ analysisId, option: 0, rationale: 'Small.' })],
  ['a saved alternative', ({ alternativeId }) => ({ alternativeId })],
])('%s is previewed without a trace, then selected and approved as shown', async (_, choose) => {
  const ledger = await analysed();
  const { person, problemId, show, preview } = ledger;
  const choice = choose(ledger);

  const before = await show();
  const { brief, digest, title } = await preview(choice);
  expect(await show()).toEqual(before);

  const { approvalId } = await person.decisions.approve({ problemId, choice, digest });
  expect((await person.decisions.brief({ approvalId })).brief).toBe(brief);
  const { state, alternatives, selection } = await show();
  expect(state).toBe('approved');
  expect(alternatives.find(({ selected }) => selected).title).toBe(title);
  expect(brief).toContain(selection.rationale);
});

test('the evidence of the chosen alternative is in the brief, and not that of the selected one', async () => {
  const { person, problemId, alternativeId, analysisId, approve, show } = await analysed();
  await person.decisions.acceptAnalysis({ problemId, analysisId });
  const evidence = { quote: 'By hand is enough', source: 'notes.md' };
  await person.problems.addEvidence({ problemId, alternativeId, ...evidence });

  const { approvalId } = await approve({ alternativeId, seen: (await show()).decision });
  expect((await person.decisions.brief({ approvalId })).quotes).toContainEqual(
    expect.objectContaining(evidence),
  );
});

test('a refused approval leaves nothing selected', async () => {
  const { person, problemId, analysisId, show, preview } = await analysed();
  const choice = { analysisId };
  const { digest } = await preview(choice);
  await person.problems.addNote({ problemId, body: 'Mind the quota.' });

  await expect(person.decisions.approve({ problemId, choice, digest })).rejects.toThrow('changed');
  expect(await show()).toMatchObject({ selection: null, alternatives: [{ origin: 'added' }] });
});

test('choosing what is selected keeps the selection and its reason', async () => {
  const { person, problemId, alternativeId, show, approve } = await analysed();
  await person.decisions.select({ problemId, alternativeId, rationale: 'It is rare.' });
  const { selection } = await show();

  await approve({ alternativeId });
  expect((await show()).selection).toEqual(selection);
});

test('choosing what is approved selects it again, for the same reason', async () => {
  const { person, problemId, alternativeId, show, approve } = await analysed();
  await approve({ alternativeId, rationale: 'It is rare.' });

  await person.decisions.choose({ problemId, choice: { alternativeId } });
  expect(await show()).toMatchObject({
    nextStep: 'approve',
    selection: { rationale: 'It is rare.' },
  });
});

test('how it would be built is known before the approval', async () => {
  const { person, problemId, analysisId, approve } = await analysed();
  const { problems, workdir, implementers } = await person.sending.arrangements({ problemId });

  await approve({ analysisId });
  const preview = await person.sending.preview({ problemIds: [problemId] });
  expect(preview).toMatchObject({ problems, workdir, implementers });
});

test('is refused from an outdated view, for another problem, and to an agent', async () => {
  const { person, agent, problemId, alternativeId, analysisId, show, preview } = await analysed();
  const seen = (await show()).decision;
  await person.decisions.acceptAnalysis({ problemId, analysisId });
  await expect(preview({ alternativeId, seen })).rejects.toThrow('has changed');

  const other = { problemId: await analysedProblem(person), choice: { alternativeId } };
  await expect(person.decisions.previewApproval(other)).rejects.toThrow('alternative');
  await expect(
    agent.decisions.previewApproval({ problemId, choice: { alternativeId } }),
  ).rejects.toThrow('Only the person');
});
