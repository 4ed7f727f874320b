import { isObjection } from '@/machines/stance';
import { Account } from './account';
import { quotesIn } from './citations';
import { KeyReader } from './keys';
import { textOf, TooMuchToRead, type Line } from './layout/line';
import { layoutsOf } from './layout/read-layout';
import { evenedOut, LONGEST_LINE } from './layout/source-lines';
import { concernsIn, placeTheRest, sectionText } from './prose';
import { joined } from './reason';
import type { PassageKind, Receipt, ReplyContext } from './receipt';
import { divide } from './structure/divide';
import { linesOf, type Passage } from './structure/passage';
import { dissents } from './structure/reach';
import { setApart } from './structure/set-apart';
import { keyedBy } from './structure/statements';
import { FORMAT_LABEL } from './structure/titles';
import { tally } from './tally';
import { judge, type Claim } from './verdicts/judge';
import { warningsOn } from './warnings';
import { findsNothing } from './words/courtesy';
import { hasReservation, plainlyObjects } from './words/signs';

const MOST_QUOTES = 200;

/**
 * Reads a reviewer's reply without a model: divides it into passages by structure, and classifies
 * each. A wrong stance is worse than none, so whatever is in doubt is unclear.
 */
export function readReply(body: string, context: ReplyContext): Receipt {
  // Where there are points, the same words leave open which of them they agree to.
  if (context.keys.length === 0 && findsNothing(body)) return cleanReview(body);

  const written = body.split(/\r\n?|\n/);
  const keys = new KeyReader(context.keys);
  try {
    let chosen: Receipt | undefined;
    for (const lines of layoutsOf(evenedOut(written), keys)) {
      const receipt = readLines(lines, written, keys, context);
      if (receipt.stances.length + receipt.contradictions.length > 0) return receipt;
      if (!chosen?.unclear.some(({ key, text }) => key && !text.includes('```'))) chosen = receipt;
    }
    return chosen ?? givenUp('', body, context);
  } catch (error) {
    if (!(error instanceof TooMuchToRead)) throw error;
    return givenUp(error.message, body, context);
  }
}

function readLines(
  lines: Line[],
  written: string[],
  keys: KeyReader,
  context: ReplyContext,
): Receipt {
  const divided = setApart(divide(lines, keys));
  const disputed = new Set(divided.filter(dissents).flatMap(({ keyed }) => keyed?.known ?? []));
  const passages = divided.map((each) => aimed(each, keys, disputed));
  const account = new Account(written);
  const long = written.flatMap((text, index) =>
    text.trimEnd().length > LONGEST_LINE ? index + 1 : [],
  );
  for (const number of long)
    account.doubt([[{ number, last: number }]], null, written[number - 1]?.slice(LONGEST_LINE));

  // The part of a line that was not read may take an agreement back.
  const isCut = ({ number, last }: Line): boolean => long.some((at) => at >= number && at <= last);
  const claims = passages.flatMap((passage) => claimsIn(passage, keys));
  for (const claim of claims)
    if (claim.stance === 'AGREE' && linesOf(claim.passage).some(isCut)) claim.stance = null;
  const verdicts = tally(claims, account);
  const concerns = concernsIn(passages, account);
  const [summary = '', solution = '', open = ''] = (['summary', 'solution', 'open'] as const).map(
    (role) => sectionText(passages, role, account),
  );
  const asides = placeTheRest(passages, keys, account);

  const hasDissent =
    concerns.count + account.unclear.length > 0 ||
    verdicts.stances.some(({ stance }) => isObjection(stance));
  for (const passage of passages)
    if (hidesDissent(passage, hasDissent, keys)) account.doubt([linesOf(passage)], null);

  const own = passages.filter(({ role }) => role !== 'recap');
  const quotes = quotesIn(
    own.flatMap((passage) =>
      linesOf(passage).map((line) => ({ line, key: passage.keyed?.known[0] ?? null })),
    ),
  );
  const answered = new Set(verdicts.stances.map(({ key }) => key.toLowerCase()));
  const receipt = {
    ...verdicts,
    unanswered: context.asked.filter((key) => !answered.has(key.toLowerCase())),
    unclear: account.unclear,
    marks: account.marks,
    newPoints: concerns.read,
    quotes: quotes.slice(0, MOST_QUOTES),
    summary: [summary, ...concerns.asides, ...asides].filter(Boolean).join('\n'),
    solution,
    open,
  };
  const reading = { written, long, concerns: concerns.count, quotes: quotes.length };
  return { ...receipt, warnings: warningsOn(receipt, reading) };
}

/** A view of the whole may be the only place where an objection is made. */
function hidesDissent(passage: Passage, hasDissent: boolean, keys: KeyReader): boolean {
  const { role, head, opening, body, holds } = passage;
  if (!['summary', 'solution', 'open'].includes(role) && (role !== 'frame' || holds)) return false;

  const text = `${opening}\n${textOf(body)}`;
  const isSection = role === 'summary' && head.kind === 'heading' && !FORMAT_LABEL.test(head.text);
  if (isSection && hasReservation(text) && keys.mentioned(text).length === 0) return true;
  return !hasDissent && plainlyObjects(text);
}

/** Loose words that object to one point, and name it, take an agreement with it back. */
function aimed(passage: Passage, keys: KeyReader, disputed: Set<string>): Passage {
  const text = passage.role === 'loose' ? textOf(linesOf(passage)) : '';
  const known = keys.mentioned(text);
  if (known.length !== 1 || disputed.has(known[0] ?? '') || !plainlyObjects(text)) return passage;

  const keyed = { known, unknown: [], rest: text, bracketed: false, inSentence: true };
  return { ...passage, role: 'point', keyed, head: { ...passage.head, ambiguous: true } };
}

function claimsIn(passage: Passage, keys: KeyReader): Claim[] {
  const { role, head, opening, keyed } = passage;
  const isPassing = head.isPiece === true && head.raw === '' && !keyed?.bracketed;
  if (keyed) return [{ ...judge(passage), isRemark: isPassing }];

  const remark = role === 'summary' ? keyedBy(opening, keys) : null;
  if (!remark || remark.unknown.length > 0) return [];

  const alone = { head: { ...head }, keyed: remark, opening: remark.rest, body: [] };
  const claim = judge({ ...passage, ...alone });
  return claim.stance ? [{ ...claim, isRemark: true }] : [];
}

function cleanReview(body: string): Receipt {
  return { ...asOnePassage('summary', body), summary: body.trim() };
}

function givenUp(cause: string, body: string, { asked }: ReplyContext): Receipt {
  const receipt = asOnePassage('unclear', body);
  return {
    ...receipt,
    unanswered: asked,
    unclear: receipt.marks.map(({ line }) => ({ key: null, text: joined([body.trim()]), line })),
    warnings: [`Gave up on reading the reply: ${cause}. No verdict in it counts.`],
  };
}

function asOnePassage(kind: PassageKind, body: string): Receipt {
  const lineAt = (offset: number): number => body.slice(0, offset).split(/\r\n?|\n/).length;
  const [line, lastLine] = [lineAt(body.search(/\S/)), lineAt(body.trimEnd().length)];
  return {
    stances: [],
    unanswered: [],
    unclear: [],
    marks: [{ kind, keys: [], line, lastLine }],
    unknownKeys: [],
    contradictions: [],
    newPoints: [],
    quotes: [],
    summary: '',
    solution: '',
    open: '',
    warnings: [],
  };
}
