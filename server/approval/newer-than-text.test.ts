import { expect, test } from 'vitest';
import { writeFiles } from '@/server/testing/folders';
import { analysedProblem, approveShown, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { fencedJson, SAMPLE_FINAL } from '@/server/testing/samples';

async function disputed() {
  const { person, project } = await testLedger();
  const problemId = await analysedProblem(person);
  const body = '[K1] AGREE\n[K2] DISAGREE: Poll every second';
  await person.reviews.addReply({ problemId, reviewer: 'ada', body });
  const analysisId = (await person.problems.get({ problemId })).analysis.id;

  return {
    person,
    project,
    problemId,
    analysisId,
    rule: (call) => person.board.rule({ problemId, key: 'K2', call }),
    accept: () => person.decisions.acceptAnalysis({ problemId, analysisId }),
    ask: () => person.primary.copyPrompt({ problemId, stage: 'finalise' }),
    finalise: () =>
      person.primary.pasteAnswer({ problemId, stage: 'finalise', text: fencedJson(SAMPLE_FINAL) }),
    newer: async () => (await person.decisions.previewApproval({ problemId })).newerThanText,
  };
}

const FOR_ADA = { side: 'reviewer', reviewer: 'ada' };

test('a recommendation selected after a ruling is still older than it, until it is rewritten', async () => {
  const { rule, accept, ask, finalise, newer } = await disputed();
  await rule(FOR_ADA);
  await accept();
  expect(await newer()).toMatchObject([{ kind: 'ruling', key: 'K2', text: 'Poll every second' }]);

  await ask();
  await finalise();
  expect(await newer()).toEqual([]);
});

test('a ruling made while the primary writes is newer than what it writes', async () => {
  const { rule, ask, finalise, newer } = await disputed();
  await ask();
  await rule(FOR_ADA);
  await finalise();
  expect(await newer()).toMatchObject([{ key: 'K2' }]);
});

test('an accepted objection is newer, until the person edits the text', async () => {
  const { person, accept, newer } = await disputed();
  await person.board.resolve({ disagreementId: 1, resolution: 'accept' });
  const { alternativeId } = await accept();
  expect(await newer()).toMatchObject([{ kind: 'objection', key: 'K2' }]);

  await person.alternatives.edit({ alternativeId, description: 'Poll every second.' });
  expect(await newer()).toEqual([]);
});

test('siding with the text contradicts nothing', async () => {
  const { person, rule, accept, newer } = await disputed();
  await accept();
  await person.board.resolve({ disagreementId: 1, resolution: 'reject' });
  expect(await newer()).toEqual([]);
  await rule({ side: 'primary' });
  expect(await newer()).toEqual([]);
  await rule({ side: 'primary', note: 'But twice as often.' });
  expect(await newer()).toHaveLength(1);
});

test('a ruling for the primary is newer than an option that the primary passed over', async () => {
  const { person, problemId, analysisId, rule, newer } = await disputed();
  await rule({ side: 'primary' });
  await person.decisions.acceptAnalysis({ problemId, analysisId, option: 0 });
  expect(await newer()).toMatchObject([{ kind: 'ruling', key: 'K2' }]);
});

test('a new title is no rewrite', async () => {
  const { person, rule, accept, newer } = await disputed();
  await rule(FOR_ADA);
  const { alternativeId } = await accept();
  await person.alternatives.edit({ alternativeId, title: 'An outbox' });
  expect(await newer()).toMatchObject([{ key: 'K2' }]);
});

test('the same solution in a later round is no rewrite, and another one is', async () => {
  const { person, problemId, rule, newer } = await disputed();
  async function nextRound(changes) {
    await pasteAnalysis(person, problemId, changes);
    const { analysis } = await person.problems.get({ problemId });
    await person.decisions.acceptAnalysis({ problemId, analysisId: analysis.id });
  }
  await rule(FOR_ADA);
  await nextRound({});
  expect(await newer()).toMatchObject([{ key: 'K2' }]);

  await person.decisions.reopen({ problemId });
  await nextRound({ solution: { title: 'An outbox', description: 'Poll it every second.' } });
  expect(await newer()).toEqual([]);
});

test('deciding now is warned of what approving is, and of what it replaces', async () => {
  const { person, project, problemId, accept } = await disputed();
  writeFiles(project.root, { 'src/worker.js': 'export {};\n' });
  await accept();
  const { title, quotes, openDisagreements, unsettledPoints } =
    await person.decisions.previewApproval({ problemId });
  expect(quotes).toMatchObject([{ check: { result: 'notFound' } }]);
  await approveShown(person, problemId);

  expect(await person.decisions.looseEnds({ problemId })).toMatchObject({
    quotes,
    openDisagreements,
    unsettledPoints,
    replaces: { title, standing: 'approved' },
  });
});

test('a final proposal that is repeated after a ruling is known to have been asked for again', async () => {
  const { rule, ask, finalise, newer } = await disputed();
  await ask();
  await finalise();
  await rule(FOR_ADA);
  expect(await newer()).toMatchObject([{ key: 'K2', askedAgain: false }]);

  await ask();
  await finalise();
  expect(await newer()).toMatchObject([{ key: 'K2', askedAgain: true }]);
});
