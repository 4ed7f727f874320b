import { isObjection, type Stance } from '../stance';
import type { Disagreement, Point, Reply, Reviewer, RoundContext, Unclear } from './context';

export type PointStatus = 'decided' | 'disputed' | 'agreed' | 'open';

export type QuestionStatus = 'waiting' | 'answered' | 'lapsed' | 'overtaken';

export interface HeldStance {
  reviewer: string;
  stance: Stance;
  reply: string;
  round: number;
}

/** Every stance taken on a point, oldest first. A late reply to an old round counts as old. */
export function stancesOn({ replies }: RoundContext, key: string): readonly HeldStance[] {
  const byKey = stancesByKey.get(replies) ?? indexStances(replies);
  stancesByKey.set(replies, byKey);
  return byKey.get(key) ?? [];
}

/** Every rule about a point asks for its stances, and a list of replies never changes. */
const stancesByKey = new WeakMap<RoundContext['replies'], Map<string, HeldStance[]>>();

function indexStances(replies: RoundContext['replies']): Map<string, HeldStance[]> {
  const byKey = new Map<string, HeldStance[]>();
  for (const { uid, reviewer, round, stances } of replies.toSorted((a, b) => a.round - b.round)) {
    for (const { key, stance } of stances) {
      const held = byKey.get(key) ?? [];
      if (held.at(-1)?.reply !== uid) held.push({ reviewer, stance, reply: uid, round });
      byKey.set(key, held);
    }
  }
  return byKey;
}

/** Each reviewer's latest stance on a point. */
export function latestStancesOn(context: RoundContext, key: string): HeldStance[] {
  return [...new Map(stancesOn(context, key).map((held) => [held.reviewer, held])).values()];
}

/**
 * Only the reviewer's own agreement withdraws an objection: silence and doubt do not. A plan is
 * built as it is written, and a revision can take a remedy out, so that agreement must be to its present words.
 */
export function isWithdrawn(context: RoundContext, { key, reviewer }: Disagreement): boolean {
  const last = stancesOn(context, key).findLast(
    (held) => held.reviewer === reviewer && held.stance !== 'UNSURE',
  );
  if (!last || isObjection(last.stance)) return false;

  const since = context.isPlan ? context.points.find((point) => point.key === key)?.since : null;
  return last.round >= (since ?? 0);
}

/** The reply with the objection that stands, or with the one that the person closed. */
export function objectionBehind(context: RoundContext, disagreement: Disagreement): string {
  if (disagreement.closed) return disagreement.closed.objection;

  const latest = stancesOn(context, disagreement.key).findLast(
    ({ reviewer, stance }) => reviewer === disagreement.reviewer && isObjection(stance),
  );
  return latest?.reply ?? disagreement.reply;
}

export function isStanding(context: RoundContext, disagreement: Disagreement): boolean {
  return disagreement.closed === null && !isWithdrawn(context, disagreement);
}

export function openDisagreements({ disagreements }: RoundContext): Disagreement[] {
  return disagreements.filter(({ closed }) => closed === null);
}

/** Unclear is not agreement: each of these waits for the primary's reading or for the person. */
export function standingUnclear({ unclear }: RoundContext): Unclear[] {
  return unclear.filter(({ ruledOver }) => !ruledOver);
}

function isInDoubt({ unclear }: RoundContext, point: Point): boolean {
  return unclear.some(({ key }) => key === point.key);
}

export function statusOf(context: RoundContext, point: Point): PointStatus {
  if (point.ruling) return 'decided';
  if (isFinding(point)) return statusOfFinding(context, point);
  if (disagreementsOn(context, point).some((each) => isStanding(context, each))) return 'disputed';
  if (isInDoubt(context, point)) return 'open';
  if (point.imported) return point.imported;

  const overruled = answeredObjections(context, point).some(
    ({ closed }) => closed?.as === 'accept' || closed?.as === 'own',
  );
  if (point.dropped || overruled) return 'open';

  const claimStandsAlone = point.claimedAgreed && !hasReviewers(context);
  return claimStandsAlone || confirmedBy(context, point).length > 0 ? 'agreed' : 'open';
}

/** A concern about the built work. Once the primary takes a position on it, it is a point like any. */
export function isFinding({ onWork, since }: Point): boolean {
  return onWork === true && since === null;
}

/** To agree is to say that it has been fixed, since it was last raised. */
function statusOfFinding(context: RoundContext, point: Point): PointStatus {
  const { replies } = context;
  const later = replies.slice(replies.findLastIndex(({ raised }) => raised.includes(point.key)));
  const said = stancesOn(context, point.key).filter(
    ({ reply, stance }) =>
      stance !== 'UNSURE' && later.some(({ uid, outdated }) => uid === reply && !outdated),
  );
  const latest = [...new Map(said.map(({ reviewer, stance }) => [reviewer, stance])).values()];

  if (latest.some(isObjection)) return 'disputed';
  return latest.length > 0 && !isInDoubt(context, point) ? 'agreed' : 'open';
}

export function hasOpenFindings(context: RoundContext): boolean {
  return context.points.some((point) => isFinding(point) && !isSettled(context, point));
}

/** Words of a review of the work that wait to be placed may be a finding too. */
export function unclearOnWork(context: RoundContext): Unclear[] {
  const reviews = context.replies.filter(({ onWork }) => onWork).map(({ uid }) => uid);
  return standingUnclear(context).filter(({ reply }) => reviews.includes(reply));
}

/** The reviewers who have agreed, in their own words, to the primary's present position. */
export function confirmedBy(context: RoundContext, { key, since }: Point): string[] {
  return latestStancesOn(context, key)
    .filter(({ stance, round }) => stance === 'AGREE' && since !== null && round >= since)
    .map(({ reviewer }) => reviewer);
}

/** Whether the point needs no more from anyone. */
export function isSettled(context: RoundContext, point: Point): boolean {
  const status = statusOf(context, point);
  if (status !== 'open') return status !== 'disputed';
  if (isInDoubt(context, point)) return false;

  // The primary may drop its own point, but not a concern that a reviewer raised.
  if (point.dropped && !point.raised) return true;
  return answeredObjections(context, point).length > 0;
}

export function unsettledPoints(context: RoundContext): Point[] {
  return context.points.filter((point) => !isSettled(context, point));
}

/**
 * The points to put to one reviewer: the unsettled ones, and agreed ones that it has not seen. A part
 * of a plan is built as it is written, so a change to it is reviewed whatever was ruled before.
 */
export function pointsToAsk(context: RoundContext, name: string): Point[] {
  const repliedThrough = Math.max(0, ...reviewsBy(context, name).map(({ round }) => round));
  return context.points.filter((point) => {
    if (!isSettled(context, point)) return true;
    const isBuilt = context.isPlan ? !point.dropped : statusOf(context, point) === 'agreed';
    return isBuilt && (point.since ?? 0) > repliedThrough;
  });
}

/** A reviewer's replies, without those in which no verdict was found. */
export function reviewsBy({ replies }: RoundContext, name: string): Reply[] {
  return replies.filter(
    ({ reviewer, hasVerdict, onWork }) => reviewer === name && hasVerdict && !onWork,
  );
}

/** Whether a reviewer's latest word in this round had no verdict in it, and it is still due. */
export function gaveNoVerdict(context: RoundContext, reviewer: Reviewer): boolean {
  const last = context.replies.findLast((reply) => reply.reviewer === reviewer.name);
  return last?.round === context.analyses.length && !last.hasVerdict && isDue(context, reviewer);
}

/** Whether a reviewer of this problem has yet to speak in the present round. */
export function isDue({ analyses }: RoundContext, reviewer: Reviewer): boolean {
  if (!reviewer.onPanel || analyses.length === 0) return false;
  return reviewer.awaited || reviewer.queried || reviewer.doneThrough < analyses.length;
}

/** Whether it is worth waiting for: it has been asked, or there is news that it could answer. */
export function owesReply(context: RoundContext, reviewer: Reviewer): boolean {
  if (!isDue(context, reviewer)) return false;

  const { name, awaited, queried, doneThrough } = reviewer;
  if (awaited || queried || doneThrough === 0 || context.roundsWait) return true;
  if (context.isPlan || gaveNoVerdict(context, reviewer)) return true;
  if (context.roundsAreOver) return false;
  return pointsToAsk(context, name).some(({ since }) => (since ?? 0) > doneThrough);
}

export function reviewersOwing(context: RoundContext): Reviewer[] {
  return context.reviewers.filter((reviewer) => owesReply(context, reviewer));
}

/** One that lapsed, or that a final proposal overtook, has no answer and no longer waits for one. */
export function statusOfQuestion(context: RoundContext, uid: string): QuestionStatus {
  const closings = ['answered', 'lapsed', 'overtaken'] as const;
  return closings.find((closing) => context[closing].includes(uid)) ?? 'waiting';
}

/** The questions that still wait for the person. */
export function unansweredQuestions(context: RoundContext): string[] {
  return context.questions.filter((uid) => statusOfQuestion(context, uid) === 'waiting');
}

export function hasReviewers({ reviewers, replies }: RoundContext): boolean {
  return replies.some(({ onWork }) => !onWork) || reviewers.some(({ onPanel }) => onPanel);
}

export function disagreementsOn({ disagreements }: RoundContext, { key }: Point): Disagreement[] {
  return disagreements.filter((each) => each.key === key);
}

/** Objections to the present position that the person has dealt with. */
export function answeredObjections(context: RoundContext, point: Point): Disagreement[] {
  return disagreementsOn(context, point).filter(
    ({ closed }) =>
      closed !== null &&
      closed.whileStanding &&
      closed.as !== 'misread' &&
      closed.round >= (point.since ?? 0),
  );
}
