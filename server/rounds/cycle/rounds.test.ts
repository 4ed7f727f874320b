import { writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { analysedProblem, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { SAMPLE_POINTS, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';

const AGREES = [{ answer: '[K1] AGREE\n[K2] AGREE' }];
const OBJECTS = [{ answer: '[K1] AGREE\n[K2] DISAGREE: sluggish' }];
const HOLDS = [
  { answer: sampleAnalysis({ changes: ['I improved everything.'] }), usage: { costUsd: 0.5 } },
];

async function rounds(primaryRules, reviewerRules, extra = {}) {
  const team = scriptedTeam(primaryRules, reviewerRules);
  const { person } = await testLedger({ ...team.settings, ...extra });
  const problemId = await analysedProblem(person);
  const show = () => person.problems.get({ problemId });
  const run = async (count) =>
    person.jobs.wait(await person.rounds.start({ problemId, rounds: count }));
  return { ...team, person, problemId, show, run };
}

test('stop when every point is settled', async () => {
  const { run, show } = await rounds(HOLDS, { ada: AGREES });

  expect((await run(3)).outcome).toBe('Stopped: every point is settled.');
  expect(await show()).toMatchObject({ nextStep: 'finalise', analysis: { round: 2 } });
});

test('do not say that all is settled while a passage is unclear', async () => {
  const afterthought = [
    { answer: '[K1] AGREE\n[K2] AGREE\n\n---\n\nThe migration drops the table.' },
  ];
  const { run, show } = await rounds(HOLDS, { ada: afterthought });

  expect((await run(3)).outcome).toBe('Stopped: unclear passages wait for you to place them.');
  expect(await show()).toMatchObject({ nextStep: 'place' });
});

test('wait, without paying the primary, when a reply has no verdict', async () => {
  const refusal = [{ answer: 'wrapper: error: this folder is not trusted yet.' }];
  const { person, primary, reviewers, run, show } = await rounds(HOLDS, { ada: refusal });

  expect((await run(3)).outcome).toBe('Paused: waiting for ada. The reply of ada had no verdict.');
  expect(primary.prompts()).toEqual([]);
  expect(reviewers.ada.prompts()[0]).toContain('You can open the project.');

  const { replies, ...waiting } = await show();
  expect(waiting).toMatchObject({
    nextStep: 'requestReviews',
    reviewers: [{ gaveNoVerdict: true }],
  });

  const placing = { replyId: replies[0].id, selection: { line: 1 }, as: 'DISAGREE', key: 'K1' };
  expect((await person.reviews.place(placing)).resumedJobId).not.toBeNull();
});

test('stop when the board did not move, whatever the primary claims', async () => {
  const { person, problemId, reviewers, run } = await rounds(HOLDS, { ada: OBJECTS });

  expect((await run(3)).outcome).toContain('the board did not move');
  const [first, second, ...others] = reviewers.ada.prompts();
  expect(others).toEqual([]);
  for (const prompt of [first, second]) expect(prompt).toContain(SAMPLE_PROBLEM.context);

  expect(await person.rounds.progress({ problemId })).toMatchObject({
    rounds: [
      { opened: ['K1', 'K2'], settled: ['K1'], repeated: [], usage: { runs: 1 } },
      { opened: [], settled: [], repeated: ['K2'], usage: { runs: 2 } },
      { opened: [], settled: [], replies: 0, counts: { agreed: 1, disputed: 1 } },
    ],
  });
});

test('end at the number asked for, and analyse first when there is no analysis', async () => {
  const { person, primary } = await rounds(HOLDS, { ada: OBJECTS });
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);

  expect((await person.jobs.wait(await person.rounds.start({ problemId }))).outcome).toMatch(
    /^Done: 1 of 1/,
  );
  expect(primary.prompts()).toHaveLength(2);
});

test('pause when the primary has a question', async () => {
  const asks = [{ answer: sampleAnalysis({ questions: [{ question: 'How late?' }] }) }];
  const { run } = await rounds(asks, { ada: OBJECTS });
  expect((await run(3)).outcome).toMatch(/^Paused: .*questions/);
});

test('stop at the cap on reported cost', async () => {
  const moves = [
    {
      ...HOLDS[0],
      answer: sampleAnalysis({
        points: [SAMPLE_POINTS[0], { ...SAMPLE_POINTS[1], primary: 'Poll less.' }],
      }),
    },
  ];
  const { run, reviewers } = await rounds(moves, { ada: OBJECTS }, { cycle_max_cost_usd: 0.4 });

  expect((await run(3)).outcome).toContain('reached the cap of $0.4');
  expect(reviewers.ada.prompts()).toHaveLength(1);
});

test('run reviewers side by side, each blind to the other', async () => {
  // Each waits for a file that the other writes, so one after the other would never end.
  const folder = tempFolder();
  const meets = (own, other) => [
    {
      writeFiles: { [`${folder}/${own}`]: '' },
      waitForFile: `${folder}/${other}`,
      answer: `[K2] DISAGREE: says ${own}`,
    },
  ];
  const { run, reviewers, primary } = await rounds(HOLDS, {
    ada: meets('a', 'b'),
    bob: meets('b', 'a'),
  });

  expect((await run(1)).state).toBe('done');
  expect(reviewers.ada.prompts()[0]).not.toContain('says b');
  expect(primary.prompts()[0]).toMatch(/From Reviewer A:\n````text\n\[K2] DISAGREE: says a/);
  expect(primary.prompts()[0]).not.toMatch(/\b(ada|bob)\b/);
});

test('keep the others’ replies when one reviewer fails, and go on once it is retried alone', async () => {
  const { person, problemId, reviewers, run, show } = await rounds(HOLDS, {
    ada: AGREES,
    bob: [{ fail: 'notLoggedIn' }],
  });

  expect((await run(1)).outcome).toMatch(/^Paused: waiting for bob\. bob failed: .*not logged in/);
  expect(await show()).toMatchObject({
    replies: [{ reviewer: 'ada' }],
    pausedCycle: { waitingFor: ['bob'] },
  });

  reviewers.bob.setRules(OBJECTS);
  await person.reviews.run({ problemId, reviewer: 'bob' });
  await vi.waitFor(
    async () =>
      expect((await show()).lastJob).toMatchObject({
        kind: 'cycle',
        outcome: expect.stringMatching(/^Done/),
      }),
    { timeout: 60_000 },
  );

  expect(reviewers.ada.prompts()).toHaveLength(1);
  expect(await person.reviews.scorecard()).toMatchObject([
    { failedRuns: 0 },
    { reviewer: 'bob', failedRuns: 1 },
  ]);
});

test('keep a question that was put to a reviewer while it ran', async () => {
  const go = `${tempFolder()}/go`;
  const { person, problemId, reviewers, show } = await rounds(HOLDS, {
    ada: [{ ...AGREES[0], waitForFile: go }],
  });
  const review = () => person.reviews.run({ problemId, reviewer: 'ada' });

  const first = await review();
  await vi.waitFor(() => expect(reviewers.ada.prompts()).toHaveLength(1), { timeout: 60_000 });
  await person.board.ask({ problemId, key: 'K1', reviewer: 'ada', question: 'And refunds?' });
  writeFileSync(go, '');
  await person.jobs.wait(first);
  expect((await show()).reviewers).toMatchObject([{ state: 'changed', owesReply: true }]);

  await person.jobs.wait(await review());
  await person.jobs.wait(await review());
  const asked = reviewers.ada.prompts().map((prompt) => prompt.includes('And refunds?'));
  expect(asked).toEqual([false, true, false]);
});

test('wait for a chat reviewer, and resume on the paste', async () => {
  const { person, problemId, primary, run } = await rounds(
    HOLDS,
    { ada: AGREES },
    { secondary_names: ['ada', 'grok'] },
  );
  expect((await run(2)).outcome).toBe('Paused: waiting for grok.');
  expect(primary.prompts()).toEqual([]);

  const { resumedJobId: jobId } = await person.reviews.addReply({
    problemId,
    reviewer: 'grok',
    body: '[K2] AGREE: from chat',
  });
  expect((await person.jobs.wait({ jobId })).outcome).toContain('settled');
  expect(primary.prompts()[0]).toContain('from chat');
});

test('do not resume by themselves once the person has decided', async () => {
  const { person, problemId, run, show } = await rounds(
    HOLDS,
    { ada: AGREES },
    { secondary_names: ['ada', 'grok'] },
  );
  await run(2);
  await person.decisions.acceptAnalysis({ problemId, analysisId: (await show()).analysis.id });

  const late = await person.reviews.addReply({ problemId, reviewer: 'grok', body: '[K2] AGREE' });
  expect(late.resumedJobId).toBeNull();
  expect((await person.jobs.wait(await person.rounds.continue({ problemId }))).state).toBe('done');
});

test('continue without a chat reviewer on request', async () => {
  const { person, problemId, run, show } = await rounds(
    HOLDS,
    { ada: AGREES },
    { secondary_names: ['ada', 'grok'] },
  );
  await run(1);

  expect((await person.jobs.wait(await person.rounds.continue({ problemId }))).state).toBe('done');
  expect(await show()).toMatchObject({
    pausedCycle: null,
    analysis: { round: 2 },
    board: [{ confirmedBy: ['ada'] }, {}],
  });
  await expect(person.rounds.continue({ problemId })).rejects.toThrow(
    'No automatic rounds are waiting',
  );
});

test('resume when the awaited reviewer is taken off the problem', async () => {
  const { person, problemId, run } = await rounds(
    HOLDS,
    { ada: AGREES },
    { secondary_names: ['ada', 'grok'] },
  );
  await run(1);

  const { resumedJobId: jobId } = await person.reviews.chooseReviewers({
    problemId,
    reviewers: ['ada'],
  });
  expect((await person.jobs.wait({ jobId })).outcome).toContain('settled');
});

test('use only the reviewers chosen for the problem, and only approved runners', async () => {
  const { person, problemId, reviewers, run } = await rounds(HOLDS, { ada: AGREES, bob: AGREES });
  await person.reviews.chooseReviewers({ problemId, reviewers: ['BOB'] });
  await run(1);
  expect([reviewers.ada.prompts().length, reviewers.bob.prompts().length]).toEqual([0, 1]);

  const unapproved = await rounds(HOLDS, { ada: AGREES }, { runner_confirmed: [] });
  await expect(unapproved.run(1)).rejects.toMatchObject({
    cause: { fix: expect.stringContaining('approve-runners') },
  });
});

test('leave the problem free when cancelled', async () => {
  const { person, problemId, primary, show } = await rounds([{ hang: true }], { ada: OBJECTS });
  const started = await person.rounds.start({ problemId });
  await vi.waitFor(() => expect(primary.prompts()).toHaveLength(1), { timeout: 60_000 });

  await person.jobs.cancel(started);
  expect((await person.jobs.wait(started)).state).toBe('cancelled');
  expect((await show()).nextStep).toBe('processReplies');
});
