import { expect, test } from 'vitest';
import { debate } from '@/server/testing/debate';
import { testLedger } from '@/server/testing/ledger';
import { SAMPLE_POINTS, SAMPLE_PROBLEM } from '@/server/testing/samples';
import { approvedProblem, asShown, readyToSend } from '@/server/testing/sending';

const among = ({ takes }, ...events) => events.filter((event) => takes.includes(event));

test('a new problem can be decided now, and takes nothing that a guard would refuse', async () => {
  const { person } = await testLedger();
  const problem = await person.problems.get(await person.problems.create(SAMPLE_PROBLEM));

  const refused = ['point.ruled', 'alternative.edited', 'problem.restored', 'handoff.recorded'];
  expect(among(problem, 'problem.selected', 'problem.created', ...refused)).toEqual([
    'problem.selected',
  ]);
});

test('what is possible follows the board', async () => {
  const { person, problemId, show, reply } = await debate(['ada']);
  const possible = async () =>
    among(await show(), 'point.ruled', 'disagreement.resolved', 'ruling.withdrawn');
  expect(await possible()).toEqual(['point.ruled']);

  await reply('ada', '[K1] AGREE\n[K2] DISAGREE: sluggish');
  expect(await possible()).toEqual(['point.ruled', 'disagreement.resolved']);

  await person.board.rule({ problemId, key: 'K2', call: { side: 'primary' } });
  expect(await possible()).toEqual(['point.ruled', 'ruling.withdrawn']);
});

test('during a sending the approval stands, and the decision cannot change', async () => {
  const { person } = await testLedger();
  const problemId = await approvedProblem(person);
  const changes = ['problem.edited', 'problem.deferred', 'problem.selected', 'sending.started'];
  expect(among(await person.problems.get({ problemId }), ...changes)).toEqual(changes);
  expect(await person.problems.list()).toMatchObject([{ watched: true }]);

  await person.sending.copyBrief(await asShown(person, problemId));

  const problem = await person.problems.get({ problemId });
  expect(among(problem, 'note.added', ...changes)).toEqual(['note.added']);
  expect(problem.tags).toContain('inForce');
  expect(await person.problems.list()).toMatchObject([{ watched: false }]);
});

test('the primary is not offered while a job is at work on the problem', async () => {
  const { person, problemId } = await readyToSend([{ hang: true }]);
  expect(among(await person.problems.get({ problemId }), 'primary.started')).toHaveLength(1);

  await person.sending.send(await asShown(person, problemId));
  expect(among(await person.problems.get({ problemId }), 'primary.started')).toEqual([]);
});

test('a debate has stalled only while its last round left the board as it was', async () => {
  const { person, problemId, analyse, reply } = await debate();
  const stalled = async () => (await person.rounds.progress({ problemId })).stalled;

  await reply('ada', '[K1] AGREE\n[K2] DISAGREE: sluggish');
  await reply('bob', '[K1] AGREE');
  expect(await stalled()).toBe(false);

  await analyse();
  expect(await stalled()).toBe(true);

  await reply('bob', '[K1] AGREE\n[K2] DISAGREE: costly');
  expect(await stalled()).toBe(false);

  await analyse({ points: [SAMPLE_POINTS[0], { ...SAMPLE_POINTS[1], primary: 'Poll less.' }] });
  await reply('ada', '[K2] DISAGREE: sluggish');
  await reply('bob', '[K2] DISAGREE: costly');
  expect(await stalled()).toBe(false);
});
