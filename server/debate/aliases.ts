import type { RoundContext } from '@/machines/round/context';
import { sameWords } from './wording';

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
  return text.replaceAll(
    /\b[Rr]eviewer [A-Z]{1,2}\b/g,
    (alias) => reviewerMeantBy(context, alias) ?? alias,
  );
}

/** A, B, … Z, AA, AB, … */
function letters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letters(Math.floor(index / 26) - 1) + last;
}
