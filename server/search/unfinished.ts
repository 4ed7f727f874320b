import { asPrefix, SHORTEST_PREFIX, termOf, type Term } from './terms';

/** What stemming takes off English words. */
const ENDINGS =
  `able ability al ally ance ant ate ated ating ation ational ator ed ence ency ent er ful
  ible ibility ic ical ically ication ies ing ion ise isation ism ity ive ization ize ized izer izing ly
  ment ness ous`.split(/\s+/);
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/**
 * Every way in which a word that is still being typed may match. The index holds stems, and stems a
 * prefix too, so a plain prefix is not enough: `migrati` has gone past the stem of migration, and
 * `pay` and `res` would be read as `pai` and `re`.
 */
export function readingsOfUnfinished(term: Term): Term[] {
  const word = term.text.toLowerCase();
  const [stem = ''] = term.stems;
  if (!/^[a-z]+$/.test(word) || word.length < SHORTEST_PREFIX) return [asPrefix(term)];

  const isMisread = stem.length < SHORTEST_PREFIX || !word.startsWith(stem);
  const starts = isMisread
    ? LETTERS.map((letter) => termOf(word + letter))
        .filter(({ stems: [longer = ''] }) => longer.startsWith(word))
        .map(asPrefix)
    : [asPrefix(term)];
  const wholes = [...(isMisread ? [term] : []), ...completionsOf(word).map(termOf)].filter(
    (whole) => !starts.some((start) => whole.stems.join().startsWith(start.stems.join())),
  );

  return [...starts, ...new Map(wholes.map((each) => [each.stems.join(), each])).values()];
}

/** With each ending that the word's last letters may have begun. */
function completionsOf(word: string): string[] {
  return ENDINGS.flatMap((ending) =>
    Array.from(ending, (_, typed) => typed)
      .filter((typed) => typed > 0 && word.length - typed >= SHORTEST_PREFIX)
      .filter((typed) => word.endsWith(ending.slice(0, typed)))
      .map((typed) => word + ending.slice(typed)),
  );
}
