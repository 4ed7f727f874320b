import type { Quote, QuoteCheck } from '@/server/problems/quotes/types';

export const DEFAULT_DOMAIN = 'general';

/** Only an import gives the last three. `retired` is rejected, deprecated or reverted. */
export const RECORD_STATUSES = ['active', 'superseded', 'proposed', 'retired', 'unknown'] as const;

export type RecordStatus = (typeof RECORD_STATUSES)[number];

/** An ADR need not state a status, and then nothing says that it has lapsed. */
export const STANDING_STATUSES: string[] = ['active', 'unknown'] satisfies RecordStatus[];

export function stands({ status }: { status: string }): boolean {
  return STANDING_STATUSES.includes(status);
}

/** For sorting. Anyone can write testimony, so no amount of it may crowd out a decision. */
export function testimonyLast(a: { voice: string }, b: { voice: string }): number {
  return Number(a.voice === 'agent') - Number(b.voice === 'agent');
}

/** The person's decision, an agent's testimony, or what another program's file says. */
export const VOICES = ['person', 'agent', 'imported'] as const;

export type Voice = (typeof VOICES)[number];

/** Evidence that is free text has an empty source and no check. */
export type RecordEvidence = Quote & { check: QuoteCheck | null };

export function evidenceLine({ quote, source }: Quote): string {
  return source ? `${source}: ${quote}` : quote;
}

export interface ConsideredOption {
  title: string;
  /** Why it was chosen or passed over, if anyone said. */
  reason: string;
  chosen: boolean;
}

export interface RecordSummary {
  /** `d-3` for a light record, `p-12` for an approved problem. */
  id: string;
  /** As people see it: `d-3` or `#12`. */
  label: string;
  problemId: number | null;
  voice: Voice;
  /** `undecided` is found only by id or link: a problem whose approval no longer holds. */
  status: RecordStatus | 'undecided';
  /** It is in a conflict that the person has not settled. */
  contested?: true;
  domain: string;
  /** The problem's title, the source's, or else the opening of the text. */
  title: string;
  /** What was decided. For a problem, the title of the approved alternative. */
  text: string;
  /** The start of what `text` says beyond the title, as one plain line. It may be empty. */
  outcome: string;
  /** An approved problem, or a record that was logged with constraints, evidence and an answer. */
  validated: boolean;
  /** When it was decided: an ISO time, only a day, or unknown. */
  date: string | null;
}

export interface Dissent {
  /** Empty for an imported disagreement, which concerns no point. */
  key: string;
  topic: string;
  reviewer: string;
  /** In the reviewer's own words. */
  objection: string;
  /** How the person closed it, or `withdrawn` if its reviewer has; null while it stands. */
  resolution: string | null;
  /** The person's ruling on the point, or else their note on closing it. */
  ruling: string;
}

export interface RecordSource {
  /** `decisiontrail`, or a dialect of ADR. */
  format: string;
  /** Relative to the folder that was imported; for decisiontrail, the id that it had there. */
  file: string;
  /** In the source's own words. */
  status: string | null;
  deciders: string[];
  tags: string[];
  options: ConsideredOption[];
  original: string;
}

/** Any record, in one shape. */
export interface RecordDetail extends RecordSummary {
  author: string;
  /** The problem's context. */
  context: string;
  /** The approved alternative's description. */
  description: string;
  rationale: string;
  answer: string | null;
  /** For a problem: the person's rulings, answers and notes. */
  constraints: string[];
  evidence: RecordEvidence[];
  rejected: { title: string; reason: string }[];
  dissent: Dissent[];
  source: RecordSource | null;

  /** Newest first. Only an import, or two clones that did not see each other, give several. */
  supersedes: RecordSummary[];
  supersededBy: RecordSummary[];
  /** For a superseded record, the end of its chain, if that is known. */
  current: RecordSummary | null;
  /** The problem that will supersede it when approved. */
  revisitedIn: { problemId: number; title: string } | null;
}
