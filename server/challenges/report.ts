import { inPlaceOf, nextStep, type NextStep } from '@/machines/next-step';
import { reviewsBy, stancesOn } from '@/machines/round/board';
import type { Point, RoundContext } from '@/machines/round/context';
import { worstOf } from '@/machines/severity';
import type { Severity } from '@/machines/stance';
import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { loadDossier, type Dossier, type StoredAnalysis } from '@/server/debate/dossier';
import { frameOf, planWithText } from '@/server/debate/plans';
import { reviewerViews } from '@/server/debate/views/reviewers';
import { LedgerError } from '@/server/errors';
import { activeJobsOn, runsOn } from '@/server/jobs/queries';
import { isContested } from '@/server/problems/contested';
import type { Plan } from '@/server/reading/proposals/types';
import type { Rows } from '@/server/store/rows';
import { limitOn, whyNotReviewed, type NotReviewed } from './not-reviewed';
import { dissentOn, inTheWayOf, type Answered, type Objection, type Remark } from './objections';

export type PlanVersion = StoredAnalysis & { body: { plan: Plan } };

/** What a revision did to one part. */
interface PartChange {
  key: string;
  topic: string;
  change: 'added' | 'changed' | 'removed';
}

/** Where the challenge of a plan or a diff stands. */
export interface Report extends Omit<Plan, 'parts'> {
  id: number;
  title: string;
  round: number;
  author: string;
  /** Worst first, with concerns and unclear passages among them. */
  objections: Objection[];
  answered: Answered[];
  remarks: Remark[];
  /** Against the round before. */
  changes: PartChange[];
  /** The text outside the parts has changed too. */
  isReframed: boolean;
  /** The earlier round whose text is selected, and so is the one that would be approved or sent. */
  selectedRound: number | null;
  reviewedBy: string[];
  /** The parts that nobody has agreed to, objected to or ruled on, in their present words. */
  unjudged: string[];
  /** The worst that is in the way of a gate. With no review that is `blocker`, or it would open. */
  worst: Severity | null;
  /** What to know of a review, such as that it was written without sight of the code, or who is billed. */
  warnings: { reviewer: string; text: string }[];
  running: { reviewer: string; jobId: string; hasBegun: boolean; isHeld: boolean }[];
  notReviewed: NotReviewed[];
  nextStep: NextStep;
}

/** Of two reviews by one reviewer, the later, which ends last. `isHeld`: by a usage limit. */
async function runningOn(
  db: Rows,
  project: Project,
  problem: { uid: string },
): Promise<Report['running']> {
  const running: Report['running'] = [];

  for (const { id, kind, reviewer, startedAt } of await activeJobsOn(db, problem.uid)) {
    if (kind !== 'review' || !reviewer || running.some((each) => each.reviewer === reviewer))
      continue;
    const hasBegun = startedAt !== null;
    const isHeld = !hasBegun && (await limitOn(db, project, reviewer, id)) !== null;
    running.push({ reviewer, jobId: id, hasBegun, isHeld });
  }
  return running;
}

export async function reportOn(db: Rows, project: Project, problemId: number): Promise<Report> {
  return reportFrom(db, project, await loadDossier(db, problemId));
}

export async function reportFrom(db: Rows, project: Project, dossier: Dossier): Promise<Report> {
  const { problem, state, round, analyses, replies } = dossier;
  const version = requirePlan(dossier);
  const { isDiff, from, leftOut } = version.body.plan;

  const reviewers = reviewerViews(dossier, readSettings(project));
  const reviewedBy = reviewers
    .map(({ name }) => name)
    .filter((name) => hasJudged(round.context, name));
  const running = await runningOn(db, project, problem);
  const accounted = [...reviewedBy, ...running.map(({ reviewer }) => reviewer)];
  const missing = reviewers.filter(({ name, onPanel }) => onPanel && !accounted.includes(name));

  const notices = (await runsOn(db, problem.uid))
    .filter(({ stage, round }) => stage === 'review' && round === version.round)
    .flatMap(({ agent, notices }) => notices.map((text) => ({ reviewer: agent, text })));

  const dissent = dissentOn(dossier);
  const before = analyses.at(-2);
  const chosen = dossier.selected && planWithText(dossier, dossier.selected.description);

  return {
    ...{ id: problem.number, title: version.body.solution.title, round: version.round },
    ...{ author: version.author, isDiff, from, leftOut, reviewedBy, running },
    ...dissent,
    unjudged: unjudgedIn(round.context),
    worst: reviewedBy.length === 0 ? 'blocker' : worstIn(dissent),
    changes: changesBetween(before, version),
    isReframed: before !== undefined && frameOf(before.body.plan) !== frameOf(version.body.plan),
    selectedRound: chosen && chosen !== version ? chosen.round : null,
    warnings: [
      ...replies
        .filter(({ analysisUid }) => analysisUid === version.uid)
        .flatMap(({ reviewer, receipt }) => receipt.warnings.map((text) => ({ reviewer, text }))),
      ...notices,
    ],
    notReviewed: await whyNotReviewed(db, project, dossier, missing),
    nextStep: inPlaceOf(nextStep(state, round), await isContested(db, problem)),
  };
}

/** To be unsure of everything, as one that could open no file is, is no review. */
function hasJudged(context: RoundContext, name: string): boolean {
  return reviewsBy(context, name).some(
    ({ round, stances, raised }) =>
      round === context.analyses.length &&
      (stances.length === 0 ||
        raised.length > 0 ||
        stances.some(({ stance }) => stance !== 'UNSURE')),
  );
}

function unjudgedIn(context: RoundContext): string[] {
  const isJudged = ({ key, since }: Point): boolean =>
    stancesOn(context, key).some(
      ({ stance, round }) => stance !== 'UNSURE' && round >= (since ?? 0),
    );
  return context.points
    .filter((point) => !point.raised && !point.dropped && !point.ruling && !isJudged(point))
    .map(({ key }) => key);
}

/** Words that were given no severity are not known to be minor, so they count as major. */
function worstIn(dissent: Pick<Report, 'objections' | 'answered'>): Severity | null {
  const { standing, unmet } = inTheWayOf(dissent);
  return worstOf([...standing, ...unmet].map(({ severity }) => severity ?? 'major'));
}

export function requirePlan({ problem, latest }: Dossier): PlanVersion {
  if (latest?.body.plan) return latest as PlanVersion;

  throw new LedgerError(
    'not_found',
    `The proposal of problem #${problem.number} is no plan or diff.`,
    'Read it with `dlg show`, or put a plan on it with `dlg challenge`.',
  );
}

function changesBetween(before: StoredAnalysis | undefined, after: StoredAnalysis): PartChange[] {
  if (!before) return [];

  const earlier = new Map(before.body.points.map(({ key, primary }) => [key, primary]));
  const kept = new Set(after.body.points.map(({ key }) => key));
  return [
    ...after.body.points
      .filter(({ key, primary }) => earlier.get(key) !== primary)
      .map(({ key, topic }): PartChange => ({
        key,
        topic,
        change: earlier.has(key) ? 'changed' : 'added',
      })),
    ...before.body.points
      .filter(({ key }) => !kept.has(key))
      .map(({ key, topic }): PartChange => ({ key, topic, change: 'removed' })),
  ];
}
