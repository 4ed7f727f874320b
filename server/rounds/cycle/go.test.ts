import { expect, test, vi } from 'vitest';
import { HARD_PRIMARY, HARD_REVIEWERS, OBJECTIONS, QUESTION } from '@/server/testing/hard-problem';
import { scriptedTeam, testLedger } from '@/server/testing/ledger';
import {
  PROMPT_MARKS,
  SAMPLE_FINAL,
  SAMPLE_POINTS,
  SAMPLE_PROBLEM,
  sampleAnalysis,
  samplePoint,
} from '@/server/testing/samples';
import { tempFolder } from '@/server/testing/folders';
import { writeFileSync } from 'node:fs';

const AGREES = [{ answer: '[K1] AGREE\n[K2] AGREE' }];
const EASY = [
  { when: PROMPT_MARKS.finalise, answer: SAMPLE_FINAL },
  { answer: sampleAnalysis(), usage: { costUsd: 0.5 } },
];

async function going(primaryRules, reviewerRules, extra = {}) {
  const team = scriptedTeam(primaryRules, reviewerRules);
  const { person, agent } = await testLedger({ ...team.settings, ...extra });
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);
  const show = () => person.problems.get({ problemId });
  const go = async (more = {}) => person.jobs.wait(await person.rounds.go({ problemId, ...more }));
  return { ...team, person, agent, problemId, show, go };
}

const runsOf = (job) => job.runs.map(({ stage, agent }) => `${stage} ${agent}`).sort();
const times = (prompt, words) => prompt.split(words).length - 1;

test('a hard problem takes five runs, and the person is needed once before the approval', async () => {
  const { person, problemId, primary, reviewers, show, go } = await going(
    HARD_PRIMARY,
    HARD_REVIEWERS,
  );

  expect(runsOf(await go())).toEqual([
    'analyse claude',
    'analyse claude',
    'review ada',
    'review bob',
  ]);
  expect(reviewers.ada.prompts()[0]).toContain(`Assumed meanwhile: "${QUESTION.assumption}"`);

  const waiting = await show();
  expect(waiting).toMatchObject({ due: null, roundsStoppedEarly: false });
  expect(waiting.reviewers.filter(({ owesReply }) => owesReply)).toEqual([]);
  expect(waiting.cards).toMatchObject([
    { key: 'K2', sides: [{ reviewer: null }, { reviewer: 'bob', isAdvised: true }] },
    { kind: 'question' },
    { key: 'K1', sides: [{ reviewer: null, isAdvised: true }, { reviewer: 'ada' }] },
  ]);
  await expect(go()).rejects.toThrow('can be run without you');

  const { questionId } = waiting.cards[1];
  await person.primary.answerQuestion({ problemId, questionId, answer: 'About 5,000.' });
  expect(await show()).toMatchObject({ nextStep: 'rule', due: null });
  await person.board.rule({ problemId, key: 'K1', call: { side: 'primary' } });
  await person.board.rule({ problemId, key: 'K2', call: { side: 'reviewer', reviewer: 'bob' } });
  expect(await show()).toMatchObject({ nextStep: 'finalise', due: 'finalise', cards: [] });

  expect(runsOf(await go())).toEqual(['finalise claude']);
  const final = primary.prompts().at(-1);
  expect(final).toContain('About 5,000.');
  expect(final).toContain('RULING on K2: do as Reviewer B says');
  expect(times(final, OBJECTIONS.bob)).toBe(1);
  expect(await show()).toMatchObject({ state: 'open', selection: null, nextStep: 'select' });
});

test('replies that agree to everything go straight into the final proposal', async () => {
  const { primary, go } = await going(EASY, { ada: AGREES });

  expect(runsOf(await go())).toEqual(['analyse claude', 'finalise claude', 'review ada']);
  expect(primary.prompts()[1]).toContain('[K1] AGREE');
});

test('accepting an assumption causes no analysis', async () => {
  const asks = [EASY[0], { answer: sampleAnalysis({ questions: [QUESTION] }) }];
  const { person, problemId, show, go } = await going(asks, { ada: AGREES });
  expect(runsOf(await go())).toEqual(['analyse claude', 'review ada']);

  const [{ questionId }] = (await show()).cards;
  await person.primary.answerQuestion({ problemId, questionId, useAssumption: true });
  expect(runsOf(await go())).toEqual(['finalise claude']);
});

test('adopted concerns are one card, and each text stands once in a prompt', async () => {
  const concerns = {
    N1: 'nothing alerts anybody when a row stays in the outbox for hours.',
    N2: 'the outbox grows for ever, because no job ever prunes its old rows.',
    N3: 'the poller should be written in another language than the worker.',
  };
  const ada = [
    {
      answer: `[K1] AGREE\n[K2] AGREE\n${Object.values(concerns)
        .map((text) => `NEW: ${text}`)
        .join('\n')}`,
    },
  ];
  const points = [
    ...SAMPLE_POINTS,
    samplePoint('N1', 'Alerts', 'Alert after an hour.', 'agreed'),
    samplePoint('N2', 'Pruning', 'Prune daily.', 'agreed'),
    samplePoint('N3', 'Language', 'One language is enough.', 'disputed'),
  ];
  const rules = [{ when: PROMPT_MARKS.nextRound, answer: sampleAnalysis({ points }) }, ...EASY];
  const { person, problemId, primary, show, go } = await going(rules, { ada });
  await go();

  const [first, second] = primary.prompts();
  expect(first).not.toMatch(/"changes"|"objections"/);
  expect(second).toContain('"changes"');
  for (const text of Object.values(concerns)) expect(times(second, text)).toBe(1);
  expect((await show()).cards).toMatchObject([
    { key: 'N3' },
    { kind: 'confirm', adopted: ['N1', 'N2'] },
  ]);

  const confirm = (adopted) => person.board.confirm({ problemId, adopted, withdrawn: [] });
  const alerts = { key: 'N1', words: 'Alert after an hour.' };
  await expect(confirm([alerts, { key: 'N2', words: 'Prune weekly.' }])).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  await expect(confirm([{ key: 'N3', words: 'One language is enough.' }])).rejects.toMatchObject({
    code: 'CONFLICT',
  });
  await confirm([alerts, { key: 'N2', words: 'Prune daily.' }]);
  expect((await show()).cards).toMatchObject([{ key: 'N3' }]);
});

test('a question that the primary leaves out of its next round still waits', async () => {
  const rules = [
    { when: PROMPT_MARKS.nextRound, answer: sampleAnalysis() },
    { answer: sampleAnalysis({ questions: [QUESTION] }) },
  ];
  const { show, go } = await going(rules, HARD_REVIEWERS);
  await go();

  expect((await show()).analysis).toMatchObject({
    round: 2,
    questions: [{ ...QUESTION, status: 'waiting' }],
  });
});

test('a question to one reviewer runs that reviewer alone', async () => {
  const { person, problemId, go } = await going(HARD_PRIMARY, HARD_REVIEWERS);
  await go();
  await person.board.ask({ problemId, key: 'K1', reviewer: 'ada', question: 'Even with a key?' });

  expect(runsOf(await go())).toEqual(['analyse claude', 'review ada']);
});

test('it stops at the cap, with the next step still due', async () => {
  const { show, go } = await going(EASY, { ada: AGREES }, { cycle_max_cost_usd: 0.4 });

  expect((await go()).outcome).toContain('reached the cap');
  expect(await show()).toMatchObject({ due: 'review', roundsStoppedEarly: true });
});

test('after a failed review it waits, and going again runs only that reviewer', async () => {
  const bob = [{ fail: 'crash', times: 1 }, ...AGREES];
  const { go } = await going(EASY, { ada: AGREES, bob });

  expect((await go()).outcome).toContain('Paused: waiting for bob. bob failed');
  expect(runsOf(await go())).toEqual(['finalise claude', 'review bob']);
});

test('a final proposal that failed is tried again only when the person says so', async () => {
  const rules = [{ when: PROMPT_MARKS.finalise, fail: 'crash', times: 1 }, ...EASY];
  const { person, problemId, show, go } = await going(rules, { ada: AGREES });

  expect((await go()).state).toBe('failed');
  expect(await show()).toMatchObject({ cycleState: 'halted', activeJobs: [] });
  expect(runsOf(await person.jobs.wait(await person.rounds.continue({ problemId })))).toEqual([
    'finalise claude',
  ]);
});

test.each([
  [
    'a note does not make the primary run twice in a row',
    'more was added',
    (person, problemId) => person.problems.addNote({ problemId, body: 'No Redis.' }),
  ],
  [
    'a deferral ends it',
    'the next step is yours',
    (person, problemId) => person.decisions.defer({ problemId, rationale: 'Later.' }),
  ],
])('during the analysis, %s', async (_name, outcome, meanwhile) => {
  const gate = `${tempFolder()}/open`;
  const { person, problemId, primary, go } = await going(
    [{ waitForFile: gate, answer: sampleAnalysis() }],
    {},
  );

  const ending = go();
  await vi.waitFor(() => expect(primary.prompts()).toHaveLength(1), { timeout: 20_000 });
  await meanwhile(person, problemId);
  writeFileSync(gate, '');

  expect((await ending).outcome).toContain(outcome);
  expect(primary.prompts()).toHaveLength(1);
});

test('proposals are blind, stand with their checked evidence, and open the next round', async () => {
  const { person, agent, problemId, primary, reviewers, show, go } = await going(HARD_PRIMARY, {
    ...HARD_REVIEWERS,
    bob: [{ fail: 'crash', times: 1 }, ...HARD_REVIEWERS.bob],
  });
  const propose = async () => person.jobs.wait(await agent.rounds.propose({ problemId }));

  expect((await propose()).outcome).toContain('the proposals are in. bob failed');
  expect(runsOf(await propose())).toEqual(['propose bob']);
  expect(reviewers.bob.prompts()[1]).toBe(reviewers.ada.prompts()[0]);
  await expect(propose()).rejects.toThrow('Everyone has a proposal');

  const { alternatives, evidence } = await show();
  const checked = alternatives.map(({ id, author, authority }) => [
    author,
    authority,
    evidence.find(({ alternativeId }) => alternativeId === id).check.result,
  ]);
  expect(checked.sort()).toEqual([
    ['ada', 'agent', 'verified'],
    ['bob', 'agent', 'notFound'],
    ['claude', 'agent', 'verified'],
  ]);

  await go({ propose: true });
  const [, analysis, processing] = primary.prompts();
  expect(analysis).toContain('The proposal of Reviewer A: "Give the mailer an idempotency key"');
  expect(analysis).toContain('Start from where they differ');
  expect(processing).not.toContain('Start from where they differ');
  const review = reviewers.ada.prompts()[1];
  expect(review).toContain('Give the mailer an idempotency key');
  expect(review).not.toMatch(/Hold a lock|lock\.acquire/);
});

test('a proposal with no JSON is kept whole', async () => {
  const ada = [{ answer: '# Use a queue\r\n\r\nIt retries by itself.' }];
  const { person, problemId, show } = await going(HARD_PRIMARY, { ada });
  await person.jobs.wait(await person.rounds.propose({ problemId }));

  expect((await show()).alternatives).toContainEqual(
    expect.objectContaining({
      title: 'Use a queue',
      description: '# Use a queue\n\nIt retries by itself.',
    }),
  );
});
