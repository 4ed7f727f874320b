import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '@/client/api';
import { isInsideRun } from '@/server/config/inside-run';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { listed } from '@/server/wording';
import type { JsonOption } from '../arguments';
import { watchJob } from '../jobs/follow';
import { followAgents } from '../jobs/follow-agents';
import { askForWay, goOn, limitsToSettle, type Limit } from '../jobs/limits';
import { print, printJson, printNotice } from '../output';
import { requirePerson } from '../person';
import type { Problem } from '../problems/describe';
import { printStatus } from '../problems/status';
import { atTerminal, Cancelled, choose, dropTypedAhead, isConfirmed } from '../questions';
import { keyInEnvironment, type Session } from '../session';
import type { Undo } from './askings';
import { begin, type Beginning, type Opening } from './begin';
import { askBeforeRun, settleCard } from './cards';
import { conclude } from './conclude';

const LOOK_EVERY_MS = 200;
const MOST_LOOKS = 10;

interface Options extends Opening, JsonOption {
  rounds?: number;
  model?: string;
}

export async function go(session: Session, words: string[], options: Options): Promise<void> {
  const { project, api } = session;
  const isAttended = atTerminal() && !options.json && !isInsideRun(project);
  const beginning = await begin(session, words.join(' '), options, isAttended);
  const { problemId } = beginning;

  try {
    await start(session, beginning, options, isAttended);
    if (isAttended) await attend(session, problemId, options);
  } catch (error) {
    throw error instanceof LedgerError ? withWayOn(session, problemId, error) : error;
  }

  if (options.json) return printJson(await api.compat.status.query({ problemId }));
  print('');
  await printStatus(session, problemId);
  await printWayToChats(session, problemId);
}

async function start(
  session: Session,
  beginning: Beginning,
  options: Options,
  isAttended: boolean,
): Promise<void> {
  const { problemId, propose, starter } = beginning;
  const problem = await onceIdle(session, problemId);

  const [limit] = await limitsToSettle(session, (each) => each.problem.id === problemId);
  if (limit && isAttended) {
    const way = await askForWay(limit);
    const person = requirePerson(session, {});
    if (way)
      await follow(session, person, { jobId: await goOn(session, person, limit, way) }, options);
    return;
  }
  if (!problem.due && !propose) return;

  // The person's own request ends a pause. Anyone else's would wait in the queue for hours.
  const paused =
    starter === session.api && !keyInEnvironment() && (await limitInTheWay(session, problem));
  if (paused && !(isAttended && (await isWanted(`${paused.reason} Try again now?`)))) {
    const fix = limit
      ? `To go on when it ends, or with another agent: ${shownCommand(session.project, 'retry', String(problemId))}\n`
      : '';
    const resume = `When the limit has passed: ${shownCommand(session.project, 'jobs', '--resume')}`;
    throw new LedgerError(
      'refused',
      `The queue is paused for ${paused.agent}. ${paused.reason}`,
      fix + resume,
    );
  }
  await run(
    session,
    paused ? requirePerson(session, {}) : starter,
    { problemId, propose },
    options,
  );
}

/** One that holds an agent whose turn is next. */
async function limitInTheWay(
  { api }: Session,
  { due, reviewers }: Problem,
): Promise<Limit | undefined> {
  const owing = reviewers.filter(({ owesReply }) => owesReply).map(({ name }) => name);

  return (await api.limits.list.query()).find(({ holds }) =>
    holds.some(({ name, role }) =>
      due === 'review' ? role === 'reviewer' && owing.includes(name) : role === 'primary',
    ),
  );
}

async function isWanted(question: string): Promise<boolean> {
  await dropTypedAhead();
  return isConfirmed(question);
}

/** Asks the person one thing at a time. What an answer makes due runs once the cards are through. */
async function attend(session: Session, problemId: number, options: Options): Promise<void> {
  const person = requirePerson(session, {});
  const skipped = new Set<string>();
  const undos: Undo[] = [];
  let hasActed = false;

  for (;;) {
    const problem = await onceIdle(session, problemId);
    const cards = problem.cards.filter(({ waits }) => waits && !problem.contested);
    const card = cards.find(({ id }) => !skipped.has(id));

    if (problem.pausedCycle?.waitingFor.length) {
      if (!(await goOnPastMissing(session, person, problem, options))) return;
    } else if (card) {
      if (await settleCard(person, problem, card, undos)) hasActed = true;
      else skipped.add(card.id);
    } else if (problem.due) {
      // Without a new word from the person, more runs would be a way round the caps.
      if (!hasActed || cards.length > 0) return;
      const way = await askBeforeRun(problem, undos);
      if (way === 'stop') return;
      if (way === 'undone') continue;
      if (problem.roundsStoppedEarly && !(await isWanted('It stopped early last time. Run more?')))
        return;
      hasActed = false;
      undos.length = 0;
      await run(session, person, { problemId }, options);
    } else {
      undos.length = 0;
      await dropTypedAhead();
      if (!(await conclude(session, problem))) return;
    }
  }
}

async function goOnPastMissing(
  session: Session,
  person: Api,
  { id: problemId, due, pausedCycle }: Problem,
  options: Options,
): Promise<boolean> {
  const missing = listed(pausedCycle?.waitingFor ?? []);
  const way = await choose(`There is no review from ${missing}.`, [
    ...(due ? [{ label: 'Ask again', value: 'again' }] : []),
    { label: 'Stop here, and wait for it', value: 'stop' },
    { label: `Go on without ${missing}`, value: 'without' },
  ]);

  if (way === 'again') await run(session, person, { problemId }, options);
  if (way === 'without')
    await follow(session, person, await person.rounds.continue.mutate({ problemId }), options);
  return way !== 'stop';
}

async function run(
  session: Session,
  starter: Api,
  what: { problemId: number; propose?: boolean },
  options: Options,
): Promise<void> {
  const { rounds, model } = options;
  await follow(
    session,
    starter,
    await starter.rounds.go.mutate({ ...what, rounds, model }),
    options,
  );
}

async function follow(
  session: Session,
  starter: Api,
  { jobId }: { jobId: string },
  options: Options,
): Promise<void> {
  const { outcome } = await followAgents(session, jobId, starter, options);
  if (outcome) printNotice(outcome);
}

/** The problem, once any work that was started elsewhere has ended. */
async function onceIdle(session: Session, problemId: number): Promise<Problem> {
  for (let looks = 0; ;) {
    const problem = await session.api.problems.get.query({ problemId });
    const [job] = problem.activeJobs;
    if (job) await watchJob(session, job.id);
    else if (isAboutToGoOn(problem) && (looks += 1) <= MOST_LOOKS) await sleep(LOOK_EVERY_MS);
    else return problem;
  }
}

/** The last reply has come in a job of its own, and the dispatcher is just queueing the rounds. */
function isAboutToGoOn({ pausedCycle }: Problem): boolean {
  return pausedCycle?.waitingFor.length === 0 && !pausedCycle.needsClick;
}

async function printWayToChats({ api, project }: Session, problemId: number): Promise<void> {
  const { reviewers, state } = await api.problems.get.query({ problemId });
  const byHand = reviewers.filter(({ owesReply, runner }) => owesReply && runner !== 'approved');

  for (const { name } of state === 'open' ? byHand : []) {
    const command = (verb: string): string => shownCommand(project, verb, String(problemId), name);
    print(
      `For ${name}, copy the text of: ${command('handoff')}\n  and give its reply to: ${command('review')}`,
    );
  }
}

/** To repeat a command that had a title would make a second problem. */
function withWayOn({ project }: Session, problemId: number, error: LedgerError): LedgerError {
  if (error.code === 'not_found') return error;
  const wayOn = `To go on from here: ${shownCommand(project, 'go', String(problemId))}`;
  return new LedgerError(
    error.code,
    error.message,
    error instanceof Cancelled ? wayOn : `${error.fix}\n${wayOn}`,
  );
}
