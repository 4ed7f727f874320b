import { expect, onTestFinished, test } from 'vitest';
import { anyOtherProblem } from '@/demo/stories/any-other-problem';
import { WORKER_PLAN } from '@/demo/stories/crashed-worker';
import { doubleCharge } from '@/demo/stories/double-charge';
import { lastCopy } from '@/demo/stories/last-copy';
import { REVIEWERS, SCEPTIC } from '@/demo/story';
import { openLedger } from '@/server/ledger';
import { tempFolder } from '@/server/testing/folders';
import { approveShown } from '@/server/testing/ledger';
import { createCallerFactory } from '@/server/trpc/procedures';
import { appRouter } from '@/server/trpc/router';
import { createSampleProject } from './sample-project';
import { seed } from './seed';

async function openSample() {
  const ledger = await openLedger(await createSampleProject(tempFolder()));
  onTestFinished(() => ledger.close());
  const origin = { actor: 'user', authority: 'person', channel: 'api' } as const;
  const api = createCallerFactory(appRouter)({ ledger, origin });

  const finish = async (starting: Promise<{ jobId: string }>) =>
    expect(await api.jobs.wait(await starting)).toMatchObject({ state: 'done' });

  async function finalTitle(problemId: number) {
    await finish(api.primary.finalise({ problemId }));
    const { alternatives, final } = await api.problems.get({ problemId });
    return alternatives.find(({ id }) => id === final.alternativeId).title;
  }

  async function expectCleanImplementation(problemId: number) {
    await approveShown(api, problemId);
    const { digest } = await api.sending.preview({ problemIds: [problemId] });
    await finish(api.sending.send({ problemIds: [problemId], digest }));

    const [latest] = await api.sending.list({ problemId });
    expect(latest).toMatchObject({ outcome: 'sent', warnings: [], checks: [{ passed: true }] });
  }

  return { ledger, api, finish, finalTitle, expectCleanImplementation };
}

test('the seed leaves one problem to start, one to rule on, one that is sent and a plan', async () => {
  const { ledger, api } = await openSample();
  await seed(ledger);

  const [fresh, disputed, sent] = await Promise.all(
    [1, 2, 3].map((problemId) => api.problems.get({ problemId })),
  );
  expect([fresh.nextStep, disputed.nextStep, sent.state]).toEqual(['analyse', 'rule', 'sent']);
  expect(disputed.board.map(({ status }) => status).join()).toBe('agreed,agreed,agreed,disputed');
  expect(disputed.analysis.warnings).toEqual([]);
  expect(await api.sending.list({ problemId: 3 })).toMatchObject([{ warnings: [] }]);
  expect((await api.challenges.report({ problemId: 4 })).objections).toMatchObject([
    { kind: 'objection', place: { key: 'K1' }, quotes: [{ check: { result: 'verified' } }] },
    { kind: 'concern' },
  ]);
});

test('the first problem is not related to the decision on accents', async () => {
  const { ledger, api } = await openSample();
  await seed(ledger);

  expect(await api.search.precedents({ ...doubleCharge.problem, exceptProblemId: 1 })).toEqual([]);
  await api.primary.copyPrompt({ problemId: 1, stage: 'analyse' });
  expect(await api.search.sentPrecedents({ problemId: 1 })).toMatchObject({ records: [] });

  const title = 'Customers cannot sort authors with accents';
  expect(await api.search.precedents({ title })).toMatchObject([{ id: 'p-3' }]);
});

test('the plan can be revised, agreed to and built', async () => {
  const { ledger, api, finish, expectCleanImplementation } = await openSample();
  const { problemId } = await api.challenges.start({ what: { plan: WORKER_PLAN } });
  await ledger.jobs.idle();
  await finish(api.primary.analyse({ problemId }));
  for (const reviewer of REVIEWERS) await finish(api.reviews.run({ problemId, reviewer }));
  const { withdrawn } = (await api.problems.get({ problemId })).cards.at(-1);
  await api.board.confirm({ problemId, adopted: [], withdrawn });

  const { analysisId, ...plan } = await api.challenges.document({ problemId });
  expect(plan).toMatchObject({
    changes: [{ key: 'K1', change: 'changed' }],
    objections: [],
    answered: [{ outcome: 'agrees' }, { outcome: 'agrees' }],
    nextStep: 'adoptPlan',
  });
  await api.decisions.acceptAnalysis({ problemId, analysisId });
  await expectCleanImplementation(problemId);
});

test.each([doubleCharge, lastCopy])(
  'the ending follows the ruling: $problem.title',
  async (story) => {
    const { api, finish, finalTitle, expectCleanImplementation } = await openSample();
    const { key, withPrimary, withReviewer } = story.dispute;
    const { problemId } = await api.problems.create(story.problem);
    await finish(api.rounds.start({ problemId, rounds: 2 }));

    const { board } = await api.problems.get({ problemId });
    const checks = board.flatMap(({ evidence }) => evidence.map(({ check }) => check.result));
    expect(board.filter(({ settled }) => !settled).map((point) => point.key)).toEqual([key]);
    expect(new Set(checks)).toEqual(new Set(['verified']));

    for (const [call, ending] of [
      [{ side: 'primary' }, withPrimary],
      [{ side: 'reviewer', reviewer: SCEPTIC, note: 'Agreed.' }, withReviewer],
      [{ side: 'own', text: 'Ask support.' }, story.ending],
    ] as const) {
      await api.board.rule({ problemId, key, call });
      expect(await finalTitle(problemId)).toBe(ending.final.title);
    }

    await api.board.withdrawRuling({ problemId, key });
    const [{ id: disagreementId }] = board.find((point) => point.key === key).disagreements;
    await api.board.resolve({ disagreementId, resolution: 'accept' });
    expect(await finalTitle(problemId)).toBe(withReviewer.final.title);
    await expectCleanImplementation(problemId);
  },
);

test('everyone has a proposal for the first problem, with quotes that hold', async () => {
  const { api, finish } = await openSample();
  const { problemId } = await api.problems.create(doubleCharge.problem);
  await finish(api.rounds.go({ problemId, propose: true }));

  const { alternatives, evidence, cards } = await api.problems.get({ problemId });
  expect(new Set(alternatives.map(({ title }) => title)).size).toBe(3);
  expect(evidence.map(({ check }) => check.result)).toEqual(Array(3).fill('verified'));
  expect(cards).toMatchObject([{ key: 'K2' }, { key: 'K3' }, { adopted: ['N1'] }]);
});

test('a problem of the person’s own gets stand-ins that say what they are', async () => {
  const { api, finish, finalTitle, expectCleanImplementation } = await openSample();
  const parent = await api.problems.create(doubleCharge.problem);
  const { problemId } = await api.problems.create({ title: 'Mine', parentId: parent.problemId });
  await finish(api.rounds.start({ problemId, rounds: 1 }));

  const { analysis, nextStep } = await api.problems.get({ problemId });
  expect(analysis.summary).toContain('I am a script');
  expect(nextStep).toBe('rule');
  expect(await finalTitle(problemId)).toBe(anyOtherProblem.ending.final.title);
  await expectCleanImplementation(problemId);
});
