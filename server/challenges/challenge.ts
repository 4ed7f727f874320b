import { reviewersDue } from '@/machines/cycle/situation';
import { reviewersOf } from '@/server/agents/setup/participants';
import type { Project } from '@/server/config/project';
import { sameName } from '@/server/config/reviewer-names';
import { readSettings, type Settings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { followSettings } from '@/server/debate/panel';
import { recordPlan } from '@/server/debate/plans';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import type { JobSummary } from '@/server/jobs/job-views';
import { activeJobsOn, requireNoJobOn } from '@/server/jobs/queries';
import { testimonyOf } from '@/server/problems/alternatives';
import { createProblem } from '@/server/problems/tree';
import { startReview } from '@/server/rounds/review';
import { runnersOn } from '@/server/sending/review';
import type { RowsTransaction } from '@/server/store/store';
import { isUnchanged, noteSource, problemContinuedBy } from './lineage';
import { limitOn, type NotReviewed } from './not-reviewed';
import { subjectOf, type AgentSession, type Asked, type Subject } from './subject';

interface Placing {
  session?: AgentSession;
  /** The problem of which it is the next round, or `new` for one of its own. By default, its source says. */
  problem?: number | 'new';
}

interface Challenge extends Placing {
  what: Asked;
  /** For this run. Without a `reviewer`, for all that have none of their own here. */
  focus?: { reviewer?: string; focus: string }[];
}

export interface Started {
  problemId: number;
  isUnchanged: boolean;
  /** The reviews that this call started. Others may have been under way already. */
  jobIds: string[];
  notStarted: NotReviewed[];
}

/** Puts a plan or a diff on a board, and starts the runners that have not reviewed that version. */
export async function challenge(caller: JobCaller, request: Challenge): Promise<Started> {
  const { project, store, origin } = caller;
  const settings = readSettings(project);
  const subject = await subjectOf(settings.workdir, request.what, request.session);
  requireReviewers(project, settings, request);
  await caller.jobs.recoverInSight();

  const { dossier, unchanged, active } = await store.writeRows(origin, async (tx) => {
    const placed = await putOnBoard(tx, settings, subject, request);
    const { uid } = placed.dossier.problem;
    const active = await activeJobsOn(tx.rows, uid);
    // Reviews of the version before may go on. Any other work would be pulled from under its feet.
    if (!placed.unchanged && active.some(({ kind }) => kind !== 'review'))
      await requireNoJobOn(tx.rows, uid);
    return { ...placed, active };
  });
  if (dossier.latest?.body.solution.description !== subject.given.text)
    throw overtaken(project, dossier);

  const due = reviewersDue(dossier.round.context);
  const reviewers = runnersOn(dossier, settings).filter(
    (name) =>
      due.includes(name) && !(unchanged && active.some(({ reviewer }) => reviewer === name)),
  );
  if (!unchanged) await withdrawUnbegun(caller, active);

  return {
    problemId: dossier.problem.number,
    isUnchanged: unchanged,
    ...(await startReviews(caller, dossier, reviewers, request, active)),
  };
}

export async function putOnBoard(
  tx: RowsTransaction,
  settings: Settings,
  subject: Subject,
  { session, problem }: Placing,
): Promise<{ dossier: Dossier; unchanged: boolean }> {
  const { given, source } = subject;
  const origin = session && testimonyOf(session.agent);
  const created = async (): Promise<Dossier> => {
    const { problemId } = await createProblem(tx, { title: given.title, context: '' });
    return loadDossier(tx.rows, problemId);
  };

  const earlier = problem === undefined ? await problemContinuedBy(tx.rows, subject) : null;
  const before =
    typeof problem === 'number'
      ? await loadDossier(tx.rows, problem)
      : (earlier ?? (await created()));
  const unchanged = isUnchanged(before, subject);

  if (!unchanged) await recordPlan(tx, before, given, origin);
  await followSettings(tx, settings, before.problem.number);
  await noteSource(tx.rows, source, before);
  return { dossier: await loadDossier(tx.rows, before.problem.number), unchanged };
}

/** The board, and so any report, is about the later version. */
function overtaken(project: Project, { problem }: Dossier): LedgerError {
  return new LedgerError(
    'stale',
    `This is an earlier version of #${problem.number}, which the primary has since revised.`,
    `Read the revision with \`${shownCommand(project, 'show', String(problem.number))}\`, or challenge this text as a new problem, with --new.`,
  );
}

/** Nothing has been paid for them yet. One that is the person's, or has just ended, is left. */
async function withdrawUnbegun({ jobs, origin }: JobCaller, active: JobSummary[]): Promise<void> {
  await Promise.allSettled(active.map(({ id }) => jobs.cancel(origin, id, { unlessBegun: true })));
}

/** One that cannot start is named, and the others go on. */
async function startReviews(
  caller: JobCaller,
  { problem }: Dossier,
  reviewers: string[],
  { focus: focuses = [] }: Challenge,
  active: JobSummary[],
): Promise<Pick<Started, 'jobIds' | 'notStarted'>> {
  const { project, store, origin } = caller;

  const attempts = reviewers.map(async (reviewer) => {
    // Only the person's request ends a pause. Any other would wait for as long as that lasts.
    const pause =
      origin.authority !== 'person' &&
      (await store.readRows((db) => limitOn(db, project, reviewer)));
    if (pause) return { reviewer, ...pause };

    const follows = active.filter((job) => job.reviewer === reviewer).map(({ id }) => id);
    const { focus } =
      focuses.findLast((each) => sameName(each.reviewer ?? '', reviewer)) ??
      focuses.findLast((each) => !each.reviewer) ??
      {};
    try {
      return (await startReview(caller, { problemId: problem.number, reviewer, focus, follows }))
        .jobId;
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      return { reviewer, cause: error.message, fix: error.fix };
    }
  });
  const outcomes = await Promise.all(attempts);
  return {
    jobIds: outcomes.filter((outcome) => typeof outcome === 'string'),
    notStarted: outcomes.filter((outcome) => typeof outcome !== 'string'),
  };
}

/** Where plans wait for the person, they are worth keeping with no reviewer too. */
function requireReviewers(project: Project, settings: Settings, { focus = [] }: Challenge): void {
  const names = reviewersOf(settings).map(({ name }) => name);
  if (names.length === 0 && !settings.plan_hook_waits) {
    throw new LedgerError(
      'not_configured',
      'This project has no reviewers.',
      `Add one, for example: ${shownCommand(project, 'config', 'set-runner', 'codex', 'codex')}`,
    );
  }

  for (const { reviewer } of focus) {
    if (reviewer === undefined || names.some((name) => sameName(name, reviewer))) continue;
    const fix = `Give the focus to ${names.join(' or ')}.`;
    throw new LedgerError('not_found', `There is no reviewer named ${reviewer}.`, fix);
  }
}
