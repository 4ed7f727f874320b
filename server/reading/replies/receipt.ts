import type { Severity, Stance } from '@/machines/stance';
import type { Quote } from '@/server/problems/quotes/types';

/** Line numbers count from 1 in the reply exactly as it was stored. */
interface ReadStance {
  /** Spelled as on the board. */
  key: string;
  stance: Stance;
  /** The reviewer's own words on this point. Past 16,000 characters, both ends are kept. */
  reason: string;
  line: number;
  severity?: Severity;
}

/** Words that may hold dissent, and that the reader could not place. */
export interface UnclearPassage {
  /** The point that they are about, if that can be told. Several points give one entry each. */
  key: string | null;
  /** As the reviewer wrote them. Past 16,000 characters, both ends are kept. */
  text: string;
  line: number;
}

export type PassageKind =
  'stance' | 'reason' | 'evidence' | 'concern' | 'summary' | 'courtesy' | 'unclear';

/** What a run of lines was taken for. */
export interface Mark {
  kind: PassageKind;
  /** The board's points that it is about. */
  keys: string[];
  line: number;
  lastLine: number;
}

export interface ReadQuote extends Quote {
  /** The point under which it was cited, if any. */
  key: string | null;
  line: number;
}

/** What was read from a reply without a model, and what was not. */
export interface Receipt {
  /** At most one for each point. */
  stances: ReadStance[];
  /** Points that were asked about and got no stance. */
  unanswered: string[];
  unclear: UnclearPassage[];
  /** In order. Every line that is not blank is in exactly one. */
  marks: Mark[];
  /** Verdicts on keys that are not on the board. */
  unknownKeys: { key: string; line: number }[];
  /** Points given different verdicts. None of those verdicts counts. */
  contradictions: { key: string; lines: number[] }[];
  /** Concerns that no point covers, one for each item. */
  newPoints: { text: string; line: number; severity?: Severity }[];
  quotes: ReadQuote[];
  summary: string;
  solution: string;
  open: string;
  warnings: string[];
}

export interface ReplyContext {
  /** Every key on the board. */
  keys: string[];
  /** The keys that this reviewer was asked about. */
  asked: string[];
}
