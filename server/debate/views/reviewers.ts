import { gaveNoVerdict, owesReply } from '@/machines/round/board';
import { roundOf } from '@/machines/round/replies';
import { reviewersOf, type Reviewer } from '@/server/agents/setup/participants';
import type { Settings } from '@/server/config/settings';
import type { Db } from '@/server/store/db';
import type { Handoff } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import { aliasOf } from '../aliases';
import { concernsIn, type Concern } from '../concerns';
import {
  loadReply,
  type Correction,
  type Dossier,
  type StoredPlacement,
  type StoredReceipt,
  type StoredReply,
} from '../dossier';
import { knownNames } from '../panel';
import { statementsIn, type ReviewerStatement } from '../statements';
import { unclearPassagesOf, warningsOnReply, type UnclearView } from '../unclear';

/** `changed`: there is a newer analysis than its last handoff, or a question for it. */
export type HandoffState = 'unsent' | 'changed' | 'sent' | 'replied';

interface HandoffSummary extends Pick<Handoff, 'mode' | 'byHand' | 'bytes' | 'createdAt'> {
  id: number;
  round: number;
}

export interface ReviewerView extends Reviewer {
  /** Still in the settings. One that is not can only be pasted from. */
  configured: boolean;
  /** How models know it on this problem; null when aliases are off, or it has not taken part. */
  alias: string | null;
  onPanel: boolean;
  state: HandoffState;
  /** The debate is waiting for it. */
  owesReply: boolean;
  /** It has replied in this round with no verdict, so it is still waited for. */
  gaveNoVerdict: boolean;
  /** The person went on without it in this round. */
  skipped: boolean;
  handoffs: HandoffSummary[];
}

export interface ReplySummary {
  id: number;
  reviewer: string;
  round: number;
  /** It reviews the built work, and belongs to no round. */
  onWork: boolean;
  createdAt: string;
  bytes: number;
  source: 'pasted' | 'runner' | 'keyless';
  runId: string | null;
  /** The primary has not been given it yet. */
  isNew: boolean;
  /** The stances that count, after any correction. */
  stances: { key: string; stance: string }[];
  /** False when it has no stance and no concern. It is then no review. */
  hasVerdict: boolean;
  /** How many of its passages wait to be placed. */
  unclearCount: number;
  /** Why its runner could read none of the code. */
  withoutSight: string | null;
  withdrawn: boolean;
  warnings: string[];
  /** Without those that `unclearCount` and `hasVerdict` keep up to date. */
  otherWarnings: string[];
}

export interface ReplyView extends ReplySummary {
  problemId: number;
  body: string;
  receipt: StoredReceipt;
  corrections: Correction[];
  /** What it counts for now, after placements and corrections. */
  statements: ReviewerStatement[];
  concerns: Concern[];
  unclear: UnclearView[];
  placements: StoredPlacement[];
}

export function reviewerViews(dossier: Dossier, settings: Settings): ReviewerView[] {
  const { context } = dossier.round;
  const configured = reviewersOf(settings);

  return knownNames(settings, context).map((name) => {
    const setup = configured.find((each) => each.name === name);
    const part = context.reviewers.find((each) => each.name === name);
    const state = handoffStateOf(dossier, name);

    return {
      ...(setup ?? unconfigured(name)),
      configured: setup !== undefined,
      alias: settings.anonymous_reviewers && part ? aliasOf(context, name) : null,
      onPanel: part?.onPanel || (!context.panelIsPinned && setup !== undefined),
      state,
      owesReply: part !== undefined && owesReply(context, part),
      gaveNoVerdict: part !== undefined && gaveNoVerdict(context, part),
      skipped: state !== 'replied' && (part?.doneThrough ?? 0) === dossier.latest?.round,
      handoffs: dossier.handoffs
        .filter(({ reviewer }) => reviewer === name)
        .map(({ number: id, analysisUid, mode, byHand, bytes, createdAt }) => {
          const round = roundOf(context, analysisUid);
          return { id, round, mode, byHand, bytes, createdAt };
        }),
    };
  });
}

export function handoffStateOf(
  { handoffs, replies, latest, round }: Dossier,
  name: string,
): HandoffState {
  const handoff = handoffs.findLast(({ reviewer }) => reviewer === name);
  const reply = replies.findLast(({ reviewer, sendingUid }) => reviewer === name && !sendingUid);
  const queried = round.context.reviewers.some((each) => each.name === name && each.queried);

  if (!handoff)
    return reply && reply.analysisUid === latest?.uid && !queried ? 'replied' : 'unsent';
  if (handoff.analysisUid !== latest?.uid || queried) return 'changed';
  return reply && reply.depth > handoff.depth ? 'replied' : 'sent';
}

export function replySummary(dossier: Dossier, reply: StoredReply): ReplySummary {
  const { context } = dossier.round;
  const { number: id, reviewer, createdAt, bytes, runUid, pasted, eventId, receipt } = reply;
  const counted = context.replies.find(({ uid }) => uid === reply.uid);
  const stances = counted?.stances ?? [];
  const unclear = unclearPassagesOf(dossier, reply);
  const byHand = pasted ? 'pasted' : 'keyless';

  return {
    id,
    reviewer,
    round: roundOf(context, reply.analysisUid),
    onWork: reply.sendingUid !== null,
    createdAt,
    bytes,
    source: runUid ? 'runner' : byHand,
    runId: runUid,
    isNew: context.unconsumed.some((input) => input.eventId === eventId),
    stances,
    hasVerdict: counted?.hasVerdict ?? false,
    unclearCount: unclear.length,
    withoutSight: receipt.withoutSight ?? null,
    withdrawn: reply.withdrawn,
    warnings: warningsOnReply(receipt, { stances, unclear }),
    otherWarnings: receipt.warnings,
  };
}

export async function replyView(db: Db, replyId: number): Promise<ReplyView> {
  const { dossier, reply } = await loadReply(db, replyId);

  return {
    ...replySummary(dossier, reply),
    problemId: dossier.problem.number,
    body: await textOf(db, reply.eventId, 'body'),
    receipt: reply.receipt,
    corrections: reply.corrections,
    statements: statementsIn(dossier, reply),
    concerns: concernsIn(dossier, reply),
    unclear: unclearPassagesOf(dossier, reply),
    placements: dossier.placements.filter(({ replyUid }) => replyUid === reply.uid),
  };
}

function unconfigured(name: string): Reviewer {
  return {
    name,
    label: name,
    focus: null,
    hasCode: false,
    runner: 'none',
    tool: null,
    model: null,
    sameAsPrimary: false,
  };
}
