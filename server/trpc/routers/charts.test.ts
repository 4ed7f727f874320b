import { expect, test } from 'vitest';
import { refusedIn, requirements as problemRules } from '@/machines/problem/requirements';
import { requirements as roundRules } from '@/machines/round/requirements';
import { analysedProblem, approveShown, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { SAMPLE_PROBLEM } from '@/server/testing/samples';

async function exitsOf(api, at) {
  const { exits } = await api.charts.inspect(at);

  /** What stops the transition: null if nothing does, undefined if there is no such transition. */
  return (event, target = null) =>
    exits.find((exit) => exit.event === event && exit.target === target)?.obstacle;
}

const stoppedBy = (rules, guard) => ({ guard, reason: rules[guard].reason });

async function approvedProblem(person) {
  const problemId = await analysedProblem(person);
  const { alternativeId } = await person.alternatives.add({ problemId, title: 'An outbox' });
  await person.decisions.select({ problemId, alternativeId, rationale: 'Simple' });
  return { problemId, ...(await approveShown(person, problemId)) };
}

test('a new problem can be deferred and analysed, and each guard says why not the rest', async () => {
  const { person, agent } = await testLedger();
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);

  const problem = await exitsOf(agent, { problemId });
  expect(problem('problem.deferred', 'deferred')).toBeNull();
  expect(problem('problem.deferred', 'conflicted').guard).toBe('contradictsUnseenChoice');
  expect(problem('problem.selected', 'selected')).toEqual(
    stoppedBy(problemRules, 'alternativeIsLive'),
  );
  expect(problem('problem.approved')).toEqual({ guard: null, reason: refusedIn.open.reason });
  expect(problem('point.ruled')).toEqual(stoppedBy(roundRules, 'pointIsOnBoard'));
  expect(problem('problem.created')).toBeUndefined();

  const round = await exitsOf(agent, { problemId, chart: 'round' });
  expect(round('primary.started', 'analysing')).toBeNull();
  expect(round('primary.started', 'finalising')).toEqual(stoppedBy(roundRules, 'hasAnalysis'));
  expect(round(null, 'new')).toBeNull();
  expect(round(null, 'settled')).toEqual({ guard: null, reason: null });
});

test('a transition is possible if any point or alternative allows it', async () => {
  const { person } = await testLedger();
  const problemId = await analysedProblem(person);
  const { alternativeId } = await person.alternatives.add({ problemId, title: 'An outbox' });
  await person.decisions.select({ problemId, alternativeId, rationale: 'Simple' });

  const before = await exitsOf(person, { problemId });
  expect(before('problem.approved', 'approved')).toBeNull();
  expect(before('ruling.withdrawn')).toEqual(stoppedBy(roundRules, 'pointIsRuled'));
  expect(before('alternative.deleted')).toEqual(
    stoppedBy(problemRules, 'alternativeIsNotSelected'),
  );

  await person.board.rule({ problemId, key: 'K2', call: { side: 'primary' } });
  await person.alternatives.add({ problemId, title: 'A lock' });

  const after = await exitsOf(person, { problemId });
  expect(after('ruling.withdrawn')).toBeNull();
  expect(after('alternative.deleted')).toBeNull();
});

test('while a brief is being sent, the problem chart stops a ruling in the round chart', async () => {
  const { person } = await testLedger();
  const { problemId } = await approvedProblem(person);
  expect((await exitsOf(person, { problemId }))('sending.started', 'sending')).toBeNull();

  const { digest } = await person.sending.preview({ problemIds: [problemId] });
  await person.sending.copyBrief({ problemIds: [problemId], digest });

  const round = await exitsOf(person, { problemId, chart: 'round' });
  expect(round('point.ruled')).toEqual({ guard: null, reason: refusedIn.sending.reason });

  const problem = await exitsOf(person, { problemId });
  expect(problem('sending.ended', 'sent')).toBeNull();
  expect(problem('sending.ended', 'approved')).toBeNull();
});

test('a working primary cannot be started again', async () => {
  const { person } = await testLedger(scriptedTeam([{ hang: true }]).settings);
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);
  await person.primary.analyse({ problemId });

  const round = await exitsOf(person, { problemId, chart: 'round' });
  expect(round('primary.started')).toEqual(stoppedBy(roundRules, 'primaryIsFree'));
  expect(round(null, 'new')).toEqual(stoppedBy(roundRules, 'primaryIsFree'));
});

test('the timeline has each event once, and gives back the charts as they were', async () => {
  const { person, agent, store } = await testLedger();
  const { problemId } = await approvedProblem(person);
  const approved = await person.charts.snapshot({ problemId });

  await agent.problems.addNote({ problemId, body: 'It happened again.' });
  await person.board.rule({ problemId, key: 'K1', call: { side: 'primary' } });

  const steps = await person.charts.timeline({ problemId });
  expect(steps.slice(-3)).toMatchObject([
    { summary: 'Approved the brief', authority: 'person', problem: 'approved' },
    { summary: 'Added a note', authority: 'agent', problem: 'approved', round: 'repliesIn' },
    { summary: 'Ruled on K1', authority: 'person', problem: 'staleApproval' },
  ]);

  const then = { problemId, eventId: steps.at(-3).eventId };
  expect(await person.charts.snapshot(then)).toEqual(approved);
  expect((await exitsOf(person, then))('sending.started', 'sending')).toBeNull();
  expect(await person.charts.mermaid(then)).toContain('class approved current');
  expect(await person.charts.mermaid({ problemId })).toContain('class staleApproval current');

  const stored = await store.read((db) => db.snapshot.findFirst({ where: { chart: 'round' } }));
  const last = await person.charts.snapshot({
    problemId,
    chart: 'round',
    eventId: steps.at(-1).eventId,
  });
  expect(JSON.parse(last.json)).toEqual(JSON.parse(stored.json));
});

test("another problem's event is not a moment of this one", async () => {
  const { person } = await testLedger();
  const first = await person.problems.create(SAMPLE_PROBLEM);
  const { problemId } = await person.problems.create({ title: 'Another' });
  const [{ eventId }] = await person.charts.timeline(first);

  await expect(person.charts.inspect({ problemId, eventId })).rejects.toThrow('took no such event');
});
