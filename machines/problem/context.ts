import type { Standing } from './events';

/** One sending. Its `standing` is null unless it is waiting for the person. */
interface Attempt {
  uid: string;
  byHand: boolean;
  standing: Standing | null;
}

export interface Approval {
  uid: string;
  basis: string[];
  nothingToBuild: boolean;
  /** A final proposal that came later and says something else. */
  newerFinal: string | null;
  /** These reach back over its addenda, oldest first. */
  attempts: Attempt[];
  /** The sendings that carried it out, and which of those have been reverted. */
  delivered: string[];
  reverted: string[];
  /** The person has accepted the work as it stands. */
  accepted: boolean;
}

/** A stale approval and accepted work need no entry: the chart finds its own way on to those. */
export type ReturnState = 'deferred' | 'selected' | 'approved' | 'built' | 'sent';

/** Each `eventId` is the event that last set the thing, which is what an approval rests on. */
export interface ProblemContext {
  textEventId: string;
  deleted: boolean;
  alternatives: { uid: string; eventId: string; deleted: boolean }[];
  rulings: { key: string; eventId: string }[];
  resolutions: { uid: string; eventId: string }[];
  /** `alternative` is null for a deferral. */
  selection: { uid: string; eventId: string; alternative: string | null } | null;
  approval: Approval | null;
  /** What reopening took back, for as long as that can be undone. */
  takenBack: (Pick<ProblemContext, 'selection' | 'approval'> & { from: ReturnState }) | null;
  sending: string | null;
  successor: string | null;
}

export const emptyProblem: ProblemContext = {
  textEventId: '',
  deleted: false,
  alternatives: [],
  rulings: [],
  resolutions: [],
  selection: null,
  approval: null,
  takenBack: null,
  sending: null,
  successor: null,
};

/** The events behind the text, the selection, its alternative, the rulings and the resolutions. */
export function basisOf(context: ProblemContext): string[] {
  const { selection } = context;
  const alternative = context.alternatives.find(({ uid }) => uid === selection?.alternative);

  return [
    context.textEventId,
    ...(selection ? [selection.eventId] : []),
    ...(alternative ? [alternative.eventId] : []),
    ...context.rulings.map(({ eventId }) => eventId),
    ...context.resolutions.map(({ eventId }) => eventId),
  ].sort();
}

/** Whether a sending has carried out the approval, and has not been reverted. */
export function isDelivered(context: ProblemContext): boolean {
  return latestDeliveryOf(context) !== null;
}

export function latestDeliveryOf({ approval }: ProblemContext): string | null {
  return approval?.delivered.findLast((uid) => !approval.reverted.includes(uid)) ?? null;
}

/** How the latest work that still waits for the person came out. */
export function standingOf(context: ProblemContext): Standing | null {
  return attemptsInPlay(context).findLast(({ standing }) => standing !== null)?.standing ?? null;
}

/** The sending that is under way, or that a fix goes on from. */
export function currentSendingOf(context: ProblemContext): string | null {
  const attempts = attemptsInPlay(context);
  const attempt =
    attempts.findLast(({ standing }) => standing !== null) ??
    attempts.findLast(({ uid }) => context.approval?.delivered.includes(uid)) ??
    context.approval?.attempts.at(-1);
  return context.sending ?? attempt?.uid ?? null;
}

function attemptsInPlay({ approval }: ProblemContext): Attempt[] {
  return approval?.attempts.filter(({ uid }) => !approval.reverted.includes(uid)) ?? [];
}

export function restsOn(context: ProblemContext, basis: string[]): boolean {
  return basisOf(context).join() === basis.toSorted().join();
}
