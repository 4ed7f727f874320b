import type { Place, Stance } from '../stance';
import type { Resolution } from './events';

export interface Point {
  key: string;
  /** The round in which the primary took its present position; null until it has taken one. */
  since: number | null;
  claimedAgreed: boolean;
  /** The primary's latest analysis left it out. */
  dropped: boolean;
  /** Who raised it in which reply, and the event that put it here; null for the primary's own. */
  raised: { by: string; reply: string; eventId: string } | null;
  ruling: string | null;
  /** The key of the point that the person has made it a duplicate of. */
  mergedInto?: string | null;
  /** It was raised in a review of the built work. */
  onWork?: true;
  /** The status that another program gave it, which stands until the debate goes on here. */
  imported?: 'agreed' | 'disputed' | 'open';
}

export interface Reply {
  uid: string;
  eventId: string;
  reviewer: string;
  /** The round of the analysis that it answers; 0 if there was none. */
  round: number;
  stances: { key: string; stance: Stance }[];
  /** The keys of its concerns. Reviewers who say the same share one. */
  raised: string[];
  hasVerdict: boolean;
  /** The sending whose work it reviews, in place of the proposal. */
  onWork?: string;
  /** That work has been reverted, so what it found fixed no longer is. */
  outdated?: boolean;
}

/** Words of a reply that may hold dissent, and that nobody has placed yet. */
export interface Unclear {
  reply: string;
  /** Its position among that reply's unclear passages. */
  index: number;
  key: string | null;
  /** The person has since ruled on its point, which answers it. */
  ruledOver: boolean;
}

/** What the person's placing of one unclear passage replaced, for as long as it can be undone. */
export interface Placed {
  passage: Unclear;
  eventId: string;
  as: Place;
  key: string | null;
  /** The reply's stance on that point until then. */
  stance: Stance | null;
  hadVerdict: boolean;
}

/** `ruling`: closed by a ruling on its point. `misread`: the person corrected the receipt. */
export type Closure = Resolution | 'ruling' | 'misread';

export interface Disagreement {
  uid: string;
  /** Empty, as is `reply`, for an imported one: those concern no point of the board. */
  key: string;
  reviewer: string;
  /** The reply that opened it. */
  reply: string;
  /** `objection` is the reply that held the reviewer's latest objection at that moment. */
  closed: { as: Closure; round: number; whileStanding: boolean; objection: string } | null;
}

export interface Reviewer {
  name: string;
  onPanel: boolean;
  /** A handoff has gone out, and no reply has come since. */
  awaited: boolean;
  /** The person has a question for this reviewer that no handoff has carried yet. */
  queried: boolean;
  /** The latest round that it replied to, or that the person went on without it; 0 if none. */
  doneThrough: number;
}

export interface RoundContext {
  /** The uid of each round's analysis. */
  analyses: string[];
  /** The latest is a plan: it needs no primary, and is approved in its own words. */
  isPlan: boolean;
  questions: string[];
  answered: string[];
  lapsed: string[];
  /** Those of the latest analysis that a final proposal went past. */
  overtaken: string[];
  points: Point[];
  /** Concerns that were taken back. One returns if words from another copy of the ledger name it. */
  retired: Point[];
  replies: Reply[];
  unclear: Unclear[];
  placed: Placed[];
  disagreements: Disagreement[];
  /** In order of first appearance, which gives each its alias. */
  reviewers: Reviewer[];
  panelIsPinned: boolean;
  /** The notes and other input that the primary has not yet been given, as event ids. */
  inputs: string[][];
  /** The same for replies and answers. An `aside` goes along, but is no reason to run it. */
  unconsumed: { eventId: string; kind: 'reply' | 'answer' | 'aside'; question?: string }[];
  /** Answers withdrawn while unread, as event ids. A prompt that was copied may hold one. */
  takenBack: { answer: string; eventId: string }[];
  /** The last event that a final proposal would have to take into account. */
  lastChange: string;
  final: { alternative: string; asOf: string } | null;
  /** The job in which the primary is working. */
  job: string | null;
  /** Automatic rounds are waiting for whoever has not replied. */
  roundsWait: boolean;
  /** The latest analysis ended the last round that was asked for, so what is left is the person's. */
  roundsAreOver: boolean;
}

export const emptyRound: RoundContext = {
  analyses: [],
  isPlan: false,
  questions: [],
  answered: [],
  lapsed: [],
  overtaken: [],
  points: [],
  retired: [],
  replies: [],
  unclear: [],
  placed: [],
  disagreements: [],
  reviewers: [],
  panelIsPinned: false,
  inputs: [],
  unconsumed: [],
  takenBack: [],
  lastChange: '',
  final: null,
  job: null,
  roundsWait: false,
  roundsAreOver: false,
};

export function newPoint(key: string, raised: Point['raised']): Point {
  return { key, since: null, claimedAgreed: false, dropped: false, raised, ruling: null };
}

export function newReviewer(name: string): Reviewer {
  return { name, onPanel: false, awaited: false, queried: false, doneThrough: 0 };
}

export function withReviewer(
  { reviewers }: RoundContext,
  name: string,
  change: (reviewer: Reviewer) => Partial<Reviewer>,
): Pick<RoundContext, 'reviewers'> {
  const all = reviewers.some((each) => each.name === name)
    ? reviewers
    : [...reviewers, newReviewer(name)];
  return {
    reviewers: all.map((each) => (each.name === name ? { ...each, ...change(each) } : each)),
  };
}
