import { clipped } from '@/server/wording';
import { plainLine } from '../plain-line';
import type { Dissent, RecordDetail } from '../types';

const LONGEST_LINE = 500;

/** A decision in a few labelled lines of plain words, for the person. */
export function gistOf(record: RecordDetail): { name: string; text: string }[] {
  const { text, title, description, rationale, constraints, rejected, dissent } = record;
  const { voice, problemId, revisitedIn } = record;

  const plain = (markdown: string): string => plainLine(markdown.slice(0, 2 * LONGEST_LINE));

  const texts = {
    [voice === 'agent' ? 'claimed' : 'decided']: [
      joined(text === title ? '' : plain(text), plain(description)),
    ],
    why: [plain(rationale)],
    [problemId ? 'you said' : 'constraint']: constraints,
    rejected: rejected.map((option) => joined(option.title, plain(option.reason))),
    objection: dissent.map(objectionLine),
    'being revisited in': revisitedIn ? [`#${revisitedIn.problemId} ${revisitedIn.title}`] : [],
  };
  return Object.entries(texts).flatMap(([name, all]) =>
    all.filter(Boolean).map((each) => ({ name, text: clipped(each, LONGEST_LINE) })),
  );
}

const OUTCOMES: Record<string, string> = {
  accept: 'accepted',
  reject: 'rejected',
  own: 'settled another way',
  defer: 'deferred',
  withdrawn: 'withdrawn',
};

/** Who objected, what became of that, and the words. */
export function objectionLine({ reviewer, resolution, objection }: Dissent): string {
  const outcome = resolution === null ? 'left open' : (OUTCOMES[resolution] ?? 'ruled on');
  return joined(`${reviewer} (${outcome})`, objection);
}

export function joined(...parts: string[]): string {
  return parts.filter(Boolean).join(': ');
}
