import {
  Bot,
  EyeOff,
  FileCheck,
  FileQuestionMark,
  FileX,
  History,
  PenLine,
  Repeat,
  Shuffle,
  type LucideIcon,
} from 'lucide-react';
import { STANCE_LABELS } from '@/components/problem/labels';
import type { CheckedQuote, Point, Problem } from '@/components/problem/types';
import { plural } from '@/components/ui/format';
import type { Tone } from '@/components/ui/tone';
import type { HeldStance } from './participants';

/** Something to know about a statement before trusting it. A cell has room for `short`. */
export interface Mark {
  icon: LucideIcon;
  tone: Tone;
  short: string;
  long: string;
}

/** In a point's history a stance has no `current`, since each is shown in its own round. */
type Stated = Omit<HeldStance, 'current'> & { current?: boolean };

const PRIMARYS_READING = mark(
  Bot,
  'neutral',
  'The primary’s reading',
  'The primary’s reading of words that were unclear.',
);

export function stanceMarks(problem: Problem, stated: Stated): Mark[] {
  const { flip, repeated, current, corrected } = stated;
  const marks = sourceMarks(problem, stated);

  if (flip) {
    const from = `Flipped from “${STANCE_LABELS[flip.from].label}”`;
    marks.push(
      flip.withNewEvidence
        ? mark(Shuffle, 'neutral', 'Flipped', `${from} after new evidence.`)
        : mark(Shuffle, 'warning', 'Flipped, no new evidence', `${from} with no new evidence.`),
    );
  }
  if (repeated) {
    marks.push(mark(Repeat, 'neutral', 'Repeated', 'Objected again to the same position.'));
  }
  if (current === false) {
    const long = 'Said before the primary took its present position.';
    marks.push(mark(History, 'neutral', 'Earlier position', long));
  }
  if (corrected) {
    marks.push(mark(PenLine, 'neutral', 'Set by you', 'You corrected how this reply was read.'));
  }
  return marks;
}

/** How the words came to be a stance, where that is a reason to look twice. */
export function sourceMarks(
  { replies }: Problem,
  { primarysReading, replyId }: Pick<Stated, 'primarysReading' | 'replyId'>,
): Mark[] {
  const cause = replies.find(({ id }) => id === replyId)?.withoutSight;
  return [...(primarysReading ? [PRIMARYS_READING] : []), ...(cause ? [sightMark(cause)] : [])];
}

export function sightMark(cause: string): Mark {
  const long = `Written without sight of the code: ${cause}`;
  return mark(EyeOff, 'warning', 'No sight of the code', long);
}

export function concernMarks({ placedBy }: { placedBy: 'person' | 'primary' | null }): Mark[] {
  if (placedBy === 'primary') return [PRIMARYS_READING];
  return placedBy
    ? [mark(PenLine, 'neutral', 'Set by you', 'You made these words a concern.')]
    : [];
}

export function positionMarks({ highlights }: Point): Mark[] {
  const latest = highlights.findLast((entry) => entry.kind === 'position');
  if (!latest?.changed) return [];

  const revised = `Revised its position in round ${latest.round}`;
  return [
    latest.withNewEvidence
      ? mark(Shuffle, 'neutral', 'Revised', `${revised}, after new evidence.`)
      : mark(Shuffle, 'warning', 'Revised, no new evidence', `${revised}, with no new evidence.`),
  ];
}

/** One mark for all of a statement's quotes: the worst that checking them found. */
export function evidenceMarks(quotes: CheckedQuote[]): Omit<Mark, 'long'>[] {
  const count = (...results: CheckedQuote['check']['result'][]): number =>
    quotes.filter(({ check }) => results.includes(check.result)).length;
  const missing = count('notFound');
  const found = count('verified', 'moved');

  if (missing > 0) {
    return [{ icon: FileX, tone: 'danger', short: `${plural(missing, 'quote')} not found` }];
  }
  if (found > 0) return [{ icon: FileCheck, tone: 'neutral', short: plural(found, 'quote') }];
  if (quotes.length === 0) return [];

  return [{ icon: FileQuestionMark, tone: 'neutral', short: 'Not checkable' }];
}

function mark(icon: LucideIcon, tone: Tone, short: string, long: string): Mark {
  return { icon, tone, short, long };
}
