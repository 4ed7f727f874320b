import type { Keyed, KeyReader } from '../keys';
import { isProse, type Line } from '../layout/line';
import { verdictAt } from '../verdicts/phrases';
import { introducesOthers, reportsSpeech } from '../words/voice';

const STATEMENT_BREAK =
  /(?:[.;,!]| [|·•/]) (?:(?:but|and|however,|while) )?| (?:but|and) | (?=\[[\w.-]+\] [A-Z]{5})/gi;
const TOPIC = /^ \([^()]{1,60}\)/;
const MOST_BREAKS = 60;

/** The points that a line is about, with what it says of them. */
export function keyedBy(text: string, keys: KeyReader): Keyed | null {
  return keys.leading(text) ?? verdictFirst(text, keys) ?? keys.afterTopic(text);
}

/** Splits "K1: agree. K2: disagree." so that each line is about one set of points. */
export function splitStatements(line: Line, keys: KeyReader): Line[] {
  if (!isProse(line)) return [line];

  const { text } = line;
  const pieces: string[] = [];
  let start = 0;

  for (const found of [...text.matchAll(STATEMENT_BREAK)].slice(0, MOST_BREAKS)) {
    const next = found.index + found[0].length;
    if (!isStatement(text.slice(next, next + 200), keys)) continue;

    const piece = text.slice(start, found.index);
    const endsSentence = /^[.!]/.test(found[0]);
    if (isBorrowed(piece, endsSentence)) break;
    if (!endsSentence && !isStatement(piece, keys)) continue;

    pieces.push(piece);
    start = next;
  }
  if (start === 0) return [line];

  return [...pieces, text.slice(start)].map((piece, index) => ({
    ...line,
    text: piece,
    raw: index === 0 ? line.raw : '',
    isPiece: true,
  }));
}

/** What follows may go on quoting someone, or depend on a condition. */
function isBorrowed(piece: string, endsSentence: boolean): boolean {
  if (piece.split(/["“”`]/).length % 2 === 0) return true;
  return introducesOthers(piece) || (!endsSentence && reportsSpeech(piece));
}

function isStatement(text: string, keys: KeyReader): boolean {
  const keyed = keys.leading(text) ?? verdictFirst(text, keys);
  if (!keyed) return false;

  // In "… with K1 and K4, disagree with K2", K4 ends a list and the verdict after it is not its own.
  const endsList = /^[.,;]/.test(keyed.rest) && verdictFirst(keyed.rest, keys) !== null;
  return !endsList && verdictAt(keyed.rest.replace(TOPIC, '')) !== null;
}

/** Reads "I agree with K1 and K3" and "AGREE: K1" as though the keys came first. */
function verdictFirst(text: string, keys: KeyReader): Keyed | null {
  const verdict = verdictAt(text);
  if (!verdict) return null;

  const [joiner = '', preposition] =
    /^\]?(?: \(\d+\))?(?: (with|on|about)\b)?[ :—–-]*/i.exec(verdict.rest) ?? [];
  const keyed = keys.leading(verdict.rest.slice(joiner.length));
  if (!keyed || keyed.known.length === 0 || /^['’]s/.test(keyed.rest)) return null;

  // In "AGREE: K2 covers this", the verdict is on some other point.
  const isTagged = keyed.bracketed && joiner.trim() === '';
  if (!preposition && !isTagged && /^ [a-z]/.test(keyed.rest)) return null;

  const gap = !preposition && /^ [A-Z`"“]/.test(keyed.rest) ? ':' : '';
  return { ...keyed, rest: ` ${verdict.phrase}${gap}${keyed.rest}`, inSentence: false };
}
