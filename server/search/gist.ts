import { groupBy } from '@/machines/group-by';
import { isTelling } from './keywords';
import { wordsOf } from './words';

const CHARACTERS_READ = 300_000;

/**
 * The telling words of a text, the most repeated first, each under its stem. Only the start of a
 * query is read, so this stands in for a plan or a diff. `forceRelease` counts as two words.
 */
export function gistOf(text: string): Map<string, string> {
  const spaced = text.slice(0, CHARACTERS_READ).replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  const words = [...groupBy([...wordsOf(spaced)], ({ stem }) => stem)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([stem, [first]]) => [stem, spaced.slice(first?.start, first?.end)] as const);

  return new Map(words.filter(([stem, word]) => isTelling({ text: word, stems: [stem] })));
}
