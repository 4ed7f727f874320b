import type { RoundContext } from '@/machines/round/context';
import { sameWords } from './wording';

const ALIAS = /\b[Rr]eviewer ([A-Z]{1,2})\b/g;

/** How a reviewer is named to models. */
export type NameOf = (reviewer: string) => string;

/** A reviewer's alias comes from its order of first appearance on the problem, so it never changes. */
export function aliasOf({ reviewers }: RoundContext, name: string): string {
  const known = reviewers.findIndex((reviewer) => reviewer.name === name);
  return `Reviewer ${letters(known === -1 ? reviewers.length : known)}`;
}

export function namingFor(context: RoundContext, anonymous: boolean): NameOf {
  return (name) => (anonymous ? aliasOf(context, name) : name);
}

/** The reviewer whom a model means by a name, an alias, or an alias's letter. */
export function reviewerMeantBy(context: RoundContext, written: string): string | undefined {
  const names = context.reviewers.map(({ name }) => name);
  const byAlias = (alias: string): string | undefined =>
    names.find((name) => sameWords(aliasOf(context, name), alias));

  return (
    byAlias(written) ??
    names.find((name) => sameWords(name, written)) ??
    byAlias(`Reviewer ${written}`)
  );
}

/** The primary writes of aliases; the person reads real names. */
export function withRealNames(context: RoundContext, text: string): string {
  return text.replaceAll(ALIAS, (alias, letter: string) => nameBehind(context, letter) ?? alias);
}

/** Without the sentences in which the primary speaks of a reviewer. */
export function withoutMentions(context: RoundContext, text: string): string {
  const mentionsOne = (sentence: string): boolean =>
    [...sentence.matchAll(ALIAS)].some(([, letter = '']) => nameBehind(context, letter));

  const sentences = text.split(/(?<=[.!?] |\n)/);
  return sentences
    .filter((sentence) => !mentionsOne(sentence))
    .join('')
    .trim();
}

function nameBehind({ reviewers }: RoundContext, letter: string): string | undefined {
  return reviewers.find((_, index) => letters(index) === letter)?.name;
}

/** A, B, … Z, AA, AB, … */
function letters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letters(Math.floor(index / 26) - 1) + last;
}
