import type { Account } from './account';
import { isCitation } from './citations';
import type { KeyReader } from './keys';
import { isTitle, textOf, wordsOf, type Line } from './layout/line';
import { tidy } from './reason';
import type { Receipt } from './receipt';
import { linesOf, type Passage, type Role } from './structure/passage';
import { labelAt } from './structure/titles';
import { afterNothing, isCourtesy, isInterimRemark } from './words/courtesy';
import { severityOf, withoutSeverityTag } from './words/severity';
import { mayDissent } from './words/signs';

const MOST_CONCERNS = 50;
const LONGEST_MERGED = 2000;
const TICKET = /^(?:#|[A-Z]+-)\d+$/;

/** One for each item. Those past the cap are unclear. */
export function concernsIn(
  passages: Passage[],
  account: Account,
): { read: Receipt['newPoints']; count: number; asides: string[] } {
  /** What follows "None." with no sign of dissent. It goes with the summary. */
  const asides: string[] = [];
  const concerns = new Map<string, Receipt['newPoints'][number]>();

  for (const [index, passage] of passages.entries()) {
    const { role, head, frame, opening } = passage;
    if (role !== 'concern') continue;

    const lines = linesOf(passage);
    const text = wordsIn(passage);
    const rest = afterNothing(text);
    if (rest !== null) {
      if (mayDissent(rest)) account.doubt([lines], null);
      else if (!isCourtesy(rest)) {
        account.mark('summary', lines);
        asides.push(text);
      }
      continue;
    }
    const isParagraph = opening === head.text && head.kind === 'text';
    const introduces =
      opening === head.text && leadsIn(passage, passages[index - 1], passages[index + 1]);
    if (introduces || !/\p{Ll}{3}|\p{Lo}/u.test(text) || TICKET.test(opening)) {
      account.doubt([lines], null);
      continue;
    }
    if (isParagraph && isCourtesy(textOf(lines))) continue;

    const severity = {
      ...severityOf(frame?.head.text.replace(/ (?:issues|concerns|findings)/i, '') ?? ''),
      ...severityOf(head.text, text),
    };
    if (!concerns.has(text)) concerns.set(text, { text, line: head.number, ...severity });
    if (concerns.size > MOST_CONCERNS) account.doubt([lines], null);
    account.mark('concern', [head, ...passage.body.filter((line) => !isCitation(line))]);
    account.mark('evidence', lines.filter(isCitation));
  }
  return { read: [...concerns.values()].slice(0, MOST_CONCERNS), count: concerns.size, asides };
}

/** A paragraph between a heading and its list introduces that list, as a title does the points below it. */
function leadsIn({ head, body, frame }: Passage, above?: Passage, below?: Passage): boolean {
  if (!below || below.role === 'loose') return false;
  if (isTitle(head)) return body.length === 0 && below.head.rank > head.rank;

  const opensList = below.keyed ?? (below.role === 'concern' && below.head.kind !== 'text');
  return head.kind === 'text' && above === frame && Boolean(opensList);
}

/** The text of every section of that name. A command-line agent may print its answer twice. */
export function sectionText(passages: Passage[], role: Role, account: Account): string {
  const sections = passages.filter((passage) => passage.role === role);
  for (const { head, opening, body } of sections)
    account.mark('summary', isTitle(head) && opening === '' ? body : [head, ...body]);

  const texts = sections
    .map(wordsIn)
    .filter((text) => !isCourtesy(afterNothing(text) ?? 'any text'));
  return [...new Set(texts)].join('\n');
}

/**
 * What structure did not place is unclear, unless it is courtesy or a harmless recap. Returns an
 * agent's remarks on its way, which go with the summary.
 */
export function placeTheRest(passages: Passage[], keys: KeyReader, account: Account): string[] {
  const asides: string[] = [];
  const runs: Line[][] = [];
  let isOpen = false;

  for (const [index, passage] of passages.entries()) {
    const lines = linesOf(passage);
    const kind = kindOf(passage, passages[index + 1]);
    const run = runs.at(-1);
    if (kind === 'summary' || kind === 'evidence') account.mark(kind, lines);
    if (kind === 'summary' && passage.role === 'loose') asides.push(textOf(lines));
    if (kind === 'unclear') {
      const goesOn = isOpen && passage.frame && !isTitle(passage.head);
      if (run && goesOn && textOf([...run, ...lines]).length < LONGEST_MERGED) run.push(...lines);
      else runs.push([...titleOver(passage, passages[index - 1]), ...lines]);
    }
    isOpen = kind === 'unclear';
  }

  for (const lines of runs) {
    const [key = null, other] = keys.mentioned(textOf(lines));
    account.doubt([lines], other ? null : key);
  }
  return asides;
}

/** A heading that means nothing to the reader may be the very finding that the text below explains. */
function titleOver({ frame }: Passage, above: Passage | undefined): Line[] {
  return frame && frame === above && !frame.holds && frame.head.rank > 1 ? [frame.head] : [];
}

function kindOf(
  passage: Passage,
  next: Passage | undefined,
): 'summary' | 'evidence' | 'unclear' | null {
  const { role } = passage;
  const lines = linesOf(passage);
  const text = textOf(lines);

  if (role === 'frame') return isFinding(passage, next) ? 'unclear' : null;
  if (role === 'recap') return mayDissent(text) ? 'unclear' : 'summary';
  if (role !== 'loose') return null;
  if (lines.every(isCitation)) return 'evidence';
  if (lines.some(({ kind }) => kind === 'code')) return 'unclear';
  if (isCourtesy(text)) return null;
  return isInterimRemark(text) ? 'summary' : 'unclear';
}

/** A heading can be the finding itself. */
function isFinding(frame: Passage, next: Passage | undefined): boolean {
  const { text, rank } = frame.head;
  const isPlain = frame.holds !== 'concern' && !frame.stance && rank > 1;
  if (next?.frame === frame) return isPlain && next.role !== 'point' && mayDissent(text);
  if (frame.stance || labelAt(text) || isCourtesy(text)) return false;
  return !next || /[.!]$/.test(text) || (!frame.holds && mayDissent(text));
}

function wordsIn({ head, opening, body }: Passage): string {
  const first = wordsOf(head, tidy(withoutSeverityTag(opening.replace(/^\d+[.)] /, ''))));
  return [first, ...body.map((line) => wordsOf(line))].join('\n').trim();
}
