import { inPlaceOf, nextStep, type NextStep } from '@/machines/next-step';
import { shownState } from '@/machines/problem/shown-state';
import { whyItWaits } from '@/machines/work-steps';
import type { ProblemStatus } from '@/machines/problem/chart';
import {
  isFinding,
  isSettled,
  standingUnclear,
  statusOf,
  unansweredQuestions,
} from '@/machines/round/board';
import { readSettings } from '@/server/config/settings';
import { loadDossier } from '@/server/debate/dossier';
import { namesOfMatters } from '@/server/debate/views/matter-names';
import { replySummary, reviewerViews, type HandoffState } from '@/server/debate/views/reviewers';
import { hasMetLimit } from '@/server/jobs/holds';
import type { Caller } from '@/server/problems/caller';
import { isContested } from '@/server/problems/contested';
import { cycleStateOf } from '@/server/rounds/cycle/projection';
import { outlineOfHandoff } from '@/server/rounds/handoff';
import { goStatus, type GoStatus } from '@/server/transfer/go/rows/status';
import { shownStatus } from './conflict';
import { goCost, type GoCost } from './cost';

export interface GoProblemStatus {
  unanswered_questions: number;
  id: number;
  title: string;
  status: GoStatus;
  state: ProblemStatus;
  next_step: NextStep;
  /** Only while an implementation or a conflict waits for the person. */
  needs_you_reason?: string;
  round: number;
  points: number;
  settled: number;
  disputed: number;
  /** Passages of replies that wait to be placed. */
  unclear: number;
  /** A line for each thing that waits for the person, worst first. */
  to_settle: string[];
  rounds_halted: boolean;
  /** Only if one of its runs has lately met a usage limit. `limits.list` says whether that matters. */
  met_limit?: true;
  reviewers: { to: string; state: HandoffState; mode: string }[];
  waiting: string[];
  to_send: string[];
  new_replies: number;
  replies: { id: number; author: string; new: boolean; parsed: boolean }[];
  cost?: GoCost;
}

export async function goProblemStatus(caller: Caller, problemId: number): Promise<GoProblemStatus> {
  const { dossier, cycle, cost, contested, metLimit } = await caller.store.readRows(async (db) => {
    const dossier = await loadDossier(db, problemId);
    const { problem } = dossier;
    return {
      dossier,
      cycle: await cycleStateOf(db, problem),
      cost: await goCost(db, problem),
      contested: await isContested(db, problem),
      metLimit: await hasMetLimit(db, problem.uid),
    };
  });
  const { problem, state, round } = dossier;
  const { context } = round;
  const points = context.points.filter((point) => !isFinding(point));
  const step = inPlaceOf(nextStep(state, round), contested);

  const panel = dossier.latest ? reviewerViews(dossier, readSettings(caller.project)) : [];
  const handoffs = panel
    .filter(({ onPanel }) => onPanel)
    .map(({ name }) => ({ to: name, ...outlineOfHandoff(dossier, name) }));
  const reviewersIn = (...states: HandoffState[]): string[] =>
    handoffs.filter(({ state }) => states.includes(state)).map(({ to }) => to);

  // Every reply is parsed as it is saved.
  const replies = dossier.replies
    .map((reply) => replySummary(dossier, reply))
    .map(({ id, reviewer, isNew }) => ({ id, author: reviewer, new: isNew, parsed: true }));

  return {
    unanswered_questions: unansweredQuestions(context).length,
    id: problem.number,
    title: problem.title,
    status: shownStatus(goStatus(state), contested),
    state: shownState({ state: state.value, contested }),
    next_step: step,
    needs_you_reason: whyItWaits(step),
    round: dossier.analyses.length,
    points: points.length,
    settled: points.filter((point) => isSettled(context, point)).length,
    disputed: points.filter((point) => statusOf(context, point) === 'disputed').length,
    unclear: standingUnclear(context).length,
    to_settle: namesOfMatters(dossier),
    rounds_halted: cycle.value === 'halted',
    ...(metLimit && { met_limit: true }),
    reviewers: handoffs.map(({ to, state, mode }) => ({ to, state, mode })),
    waiting: reviewersIn('sent'),
    to_send: reviewersIn('unsent', 'changed'),
    new_replies: replies.filter((reply) => reply.new).length,
    replies,
    cost: cost ?? undefined,
  };
}
