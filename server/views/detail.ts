import { possibleNow } from '@/machines/inspect/possible';
import type { EventType } from '@/machines/inspect/wording';
import { inPlaceOf, nextStep, type NextStep } from '@/machines/next-step';
import { problemTags, type ProblemStatus, type ProblemTag } from '@/machines/problem/chart';
import type { RoundStatus } from '@/machines/round/chart';
import type { CycleStatus } from '@/machines/cycle/chart';
import { stoppedEarly } from '@/machines/cycle/context';
import { reviewersDue, type Due } from '@/machines/cycle/situation';
import { primaryOf, type Primary } from '@/server/agents/setup/participants';
import type { Settings } from '@/server/config/settings';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { unreadOutputOf } from '@/server/debate/outputs';
import { countdownOf } from '@/server/debate/passed-questions';
import { unclearPassagesOf, type UnclearView } from '@/server/debate/unclear';
import {
  analysisView,
  answersOf,
  lapsesOf,
  type AnalysisView,
  type AnswerView,
  type LapseView,
} from '@/server/debate/views/analysis';
import { boardOf, type PointView } from '@/server/debate/views/board';
import { cardsOf, type Card } from '@/server/debate/views/cards';
import {
  importedDisagreementsOf,
  type ImportedDisagreement,
} from '@/server/debate/views/imported-disagreements';
import { offersOn, type Offers } from '@/server/debate/views/offers';
import {
  replySummary,
  reviewerViews,
  type ReplySummary,
  type ReviewerView,
} from '@/server/debate/views/reviewers';
import { worstFirst } from '@/machines/severity';
import type { JobSummary } from '@/server/jobs/job-views';
import { activeJobsOn, jobsOn } from '@/server/jobs/queries';
import { memoryOfProblem, type ProblemMemory } from '@/server/memory/problem-memory';
import { contestedUids, HELD_BY_CONFLICT, isHeldByConflict } from '@/server/problems/contested';
import { recordView, type RecordView } from '@/server/problems/view';
import { dueOn } from '@/server/rounds/cycle/due';
import { cycleStateOf } from '@/server/rounds/cycle/projection';
import { hasArrived } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { changesSinceApproval, type ChangesSinceApproval } from '@/server/approval/changes';
import { settleTerms, type EarlierApproval } from '@/server/approval/terms';
import { failedReviewsOf, type FailedReview } from './failed-reviews';

export interface ProblemDetail extends RecordView {
  state: ProblemStatus;
  tags: ProblemTag[];
  /** What the charts would take now, guards included. The primary also waits for any job to end. */
  takes: EventType[];
  roundState: RoundStatus;
  nextStep: NextStep;
  /** What `rounds.go` would begin with; null if it has nothing to do. */
  due: Due;
  /** What waits for the person in the debate, worst first. Every count of that is its length. */
  cards: Card[];
  /** Null until one is set up. Copy and paste works either way. */
  primary: Primary | null;

  analysis: AnalysisView | null;
  rounds: { id: number; round: number; author: string; createdAt: string }[];
  answers: AnswerView[];
  /** The questions that went on with their assumption, on the timer's authority. */
  lapses: LapseView[];
  /** When the waiting questions will lapse, if there is a deadline. */
  countdown: { lapsesAt: string; questionIds: string[] } | null;
  /** Worst first, where reviewers have given severities. */
  board: (PointView & { offers: Offers })[];
  unclear: UnclearView[];
  importedDisagreements: ImportedDisagreement[];
  /** What the primary has not yet been given. */
  unprocessed: { replies: number; input: number };
  /** The primary's newest answer, when nothing could be made of it. */
  unreadOutput: { id: number; stage: string; createdAt: string } | null;
  /** The latest final proposal. It is no longer `current` once the debate has moved on. */
  final: { alternativeId: number; current: boolean } | null;

  reviewers: ReviewerView[];
  /** The person chose this problem's reviewers; otherwise they follow the settings. */
  reviewersPinned: boolean;
  replies: ReplySummary[];
  withdrawnReplies: ReplySummary[];
  failedReviews: FailedReview[];
  cycleState: CycleStatus;
  /** The last automatic rounds stopped with work left, and their job says why. */
  roundsStoppedEarly: boolean;
  pausedCycle: {
    rounds: number;
    roundsDone: number;
    waitingFor: string[];
    needsClick: boolean;
  } | null;

  /** It is in a conflict, which `conflicts.list` shows. */
  contested: boolean;
  /** Its approval came by import or sync, so nobody was shown that brief here. */
  approvedElsewhere: boolean;
  changesSinceApproval: ChangesSinceApproval | null;
  /** While it waits to be approved: the terms of its latest approval, which may carry over. */
  earlierApproval: EarlierApproval | null;
  memory: ProblemMemory;
  activeJobs: JobSummary[];
  lastJob: JobSummary | null;
}

export async function problemDetail(
  db: Rows,
  settings: Settings,
  problemId: number,
): Promise<ProblemDetail> {
  const dossier = await loadDossier(db, problemId);
  const { problem, state, round, latest, analyses, replies } = dossier;
  const { inputs, unconsumed, panelIsPinned, job } = round.context;
  const board = worstFirst(boardOf(dossier));
  const reviewers = reviewerViews(dossier, settings);
  const names = {
    primary: latest && !latest.body.plan ? latest.author : null,
    labelOf: (name: string) => reviewers.find((each) => each.name === name)?.label ?? name,
  };
  const newAnswers = unconsumed.filter(({ kind }) => kind === 'answer');
  const newReplies = unconsumed.filter(({ kind }) => kind === 'reply');
  const unread = job === null ? await unreadOutputOf(db, problem) : null;
  const countdown = await countdownOf(db, dossier, settings.question_deadline_seconds);
  const cycle = await cycleStateOf(db, problem);
  const activeJobs = await activeJobsOn(db, problem.uid);
  const inConflict = await contestedUids(db);
  const contested = inConflict.has(problem.uid);
  const held = contested && (await isHeldByConflict(db, problem)) ? HELD_BY_CONFLICT : [];
  const possible = possibleNow({ problem: state, round, cycle }).filter(
    (type) => !held.includes(type),
  );
  const [lastJob = null] = await jobsOn(db, problem.uid, 1);
  // Rounds that were cut short are shown by their job, until a later one takes its place.
  const isPaused =
    cycle.value === 'awaitingReplies' || (cycle.value === 'halted' && lastJob?.kind !== 'cycle');

  return {
    ...recordView(dossier, inConflict),
    state: state.value,
    tags: problemTags.of(state.value),
    takes: possible.filter((type) => type !== 'primary.started' || activeJobs.length === 0),
    roundState: round.value,
    nextStep: inPlaceOf(nextStep(state, round), contested),
    due: activeJobs.length > 0 ? null : await dueOn(db, settings, problem, round),
    cards: cardsOf(dossier, board),
    primary: primaryOf(settings),

    analysis: latest && analysisView(dossier, latest),
    rounds: analyses.map(({ number: id, round, author, createdAt }) => ({
      id,
      round,
      author,
      createdAt,
    })),
    answers: answersOf(dossier),
    lapses: lapsesOf(dossier),
    countdown: countdown && {
      lapsesAt: countdown.lapsesAt,
      questionIds: countdown.questions.map(({ uid }) => uid),
    },
    board: board.map((point) => ({ ...point, offers: offersOn(point, names) })),
    unclear: unclearPassagesOf(dossier),
    importedDisagreements: importedDisagreementsOf(dossier),
    unprocessed: { replies: newReplies.length, input: inputs.flat().length + newAnswers.length },
    unreadOutput: unread && { id: unread.number, stage: unread.stage, createdAt: unread.createdAt },
    final: finalOf(dossier),

    reviewers,
    reviewersPinned: panelIsPinned,
    replies: replies.map((reply) => replySummary(dossier, reply)),
    withdrawnReplies: dossier.withdrawnReplies.map((reply) => replySummary(dossier, reply)),
    failedReviews: await failedReviewsOf(db, dossier),
    cycleState: cycle.value,
    roundsStoppedEarly: stoppedEarly(cycle.context),
    pausedCycle: isPaused
      ? {
          rounds: cycle.context.rounds,
          roundsDone: cycle.context.roundsDone,
          waitingFor: cycle.value === 'halted' ? [] : reviewersDue(round.context),
          needsClick: cycle.context.chosenSince || (await hasArrived(db, cycle.context.eventId)),
        }
      : null,

    contested,
    approvedElsewhere: dossier.approval ? await hasArrived(db, dossier.approval.eventId) : false,
    changesSinceApproval: await changesSinceApproval(db, dossier),
    earlierApproval: possible.includes('problem.approved')
      ? (await settleTerms(db, dossier)).earlier
      : null,
    memory: await memoryOfProblem(db, problem),
    activeJobs,
    lastJob,
  };
}

function finalOf({ round: { context }, alternatives }: Dossier): ProblemDetail['final'] {
  const alternative = alternatives.find(({ uid }) => uid === context.final?.alternative);
  if (!alternative) return null;
  return { alternativeId: alternative.number, current: context.final?.asOf === context.lastChange };
}
