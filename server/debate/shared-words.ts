import { normalised } from './wording';

const FILLER = new Set(
  'the and for how what when where which whether with should use not are that this from into'.split(
    ' ',
  ),
);

/** Made on first use: that takes 12 ms, and the quick commands load this file. */
let words: Intl.Segmenter | undefined;

/** How many words two texts share, going by their first four letters. Search's stemmer knows only English. */
export function sharedWords(a: string, b: string): number {
  const inA = openingsOf(a);
  return [...openingsOf(b)].filter((opening) => inA.has(opening)).length;
}

function openingsOf(text: string): Set<string> {
  words ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  const found = [...words.segment(normalised(text).slice(0, 1000))]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment)
    .filter((word) => !FILLER.has(word) && !/^[a-z\d]{1,2}$/.test(word));
  return new Set(found.map((word) => word.slice(0, 4)));
}
