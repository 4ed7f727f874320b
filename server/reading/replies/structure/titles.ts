import { isObjection, type Stance } from '@/machines/stance';
import type { KeyReader } from '../keys';
import { itemRank, TITLE_RANK, type Line } from '../layout/line';
import { verdictAt } from '../verdicts/phrases';
import { mayDissent } from '../words/signs';
import { SEVERITY_WORD } from '../words/severity';
import type { Passage, Role } from './passage';

const FURTHER = 'new|additional|other|further|more|another|remaining|missed|extra';
const CONCERN =
  'concern|issue|risk|finding|problem|gap|weakness(?:e)?|consideration|blocker|bug|flaw|objection|omission|suggestion|recommendation|improvement|nit(?:pick)?|caveat|caution|correction|residual|blind spot|weak spot|amendment|pitfall|failure mode';

const SECTIONS: [Role, RegExp][] = [
  [
    'summary',
    /^(?:(?:review |executive |final )?(?:summary|verdict|conclusion)|overall(?: \w+)?|final (?:\w+)|tl;?dr|bottom line|in short)$/i,
  ],
  ['solution', /^(?:(?:my |proposed |alternative |suggested )?solution|what I would do instead)$/i],
  ['open', /^(?:open(?: questions?)?|questions)$/i],
  [
    'concern',
    new RegExp(
      `^(?:new|(?:(?:one|an?) )?(?:(?:${FURTHER}|last|final|${SEVERITY_WORD}) )*(?:(?:${CONCERN})s?|${SEVERITY_WORD}|(?<=\\w )(?:points?|thing)))(?:[ -]?#?\\d+)?$`,
      'i',
    ),
  ],
];
export const FORMAT_LABEL = /^\W*(?:SUMMARY|SOLUTION|NEW|OPEN)\b/;
const LABELLED =
  /^[^\p{L}"“]{0,8}([\p{L};#\d -]{2,40}?)\]?(?: ?[([][^()]{1,40}[)\]])?(?: ?(?::|[—–]| - |(?<=\]) )\s*|$)/u;
const ANNOUNCES_CONCERNS = new RegExp(
  `\\b(?:(?:${CONCERN})s|(?:${FURTHER}) (?:\\w+ )?(?:${CONCERN}|points?|things?|observations?|notes|items)|additions|(?:would|['’]d) add|(?:not|\\w+n['’]t) (?:mention|cover|consider)\\w*|miss(?:es|ed|ing)|overlook\\w*|(?:required|requested|suggested|recommended) (?:changes|fixes)|(?:must|should|to)[ -]fix|must[ -](?:do|change)|needs work|still \\w+|weakest|push ?back|not done)\\b|^\\W*(?:${SEVERITY_WORD})(?: (?:severity|priority))?\\W*$`,
  'i',
);
const ANNOUNCES_ONE = new RegExp(
  `^(?:(?:[\\w ]{1,20} )?(?:${FURTHER}|top|main|biggest) (?:${CONCERN})(?: I \\w+)?|what[\\w'’ ]{1,20} miss\\w+|missing): (?=\\S)`,
  'i',
);
const SETTLED = /\b(?:no|previous|prior|earlier|(?:assessment|review|summary|status) of)\b/i;
/** Whatever else it says, such a title is over what was raised before. */
const ANSWERED =
  /(?<!(?:not|be|yet|n['’]t) )\b(?:resolved|addressed|fixed|done|agreed|accepted|withdrawn)\b|\b(?:responses?|repl(?:y|ies)) to\b|\b(?:they|their)\b/i;
const RECAP =
  /\b(?:overview|strengths?|context|background|scope|introduction|positives?|praise|what (?:works|I (?:like|checked|read|reviewed))|(?:done|works) well|gets? right|good)\b/i;
const FILLER =
  /\b(?:points?|items?|areas?|ones|things|decisions|findings|corrections|claims|where|what|which|that|with(?! (?:\w+ )?(?:change|modification|caveat|reservation))|of|on|in|the|these|those|following|my|full|key|remaining|I am|I['’]m|I|we|about)\b|[^\p{L}'’? ]/giu;
const GROUP_NOUNS: [Stance, RegExp][] = [
  ['AGREE', /^(?:agreement|concession)s?$/i],
  ['DISAGREE', /^(?:disagreement|objection|defen[cs]e|rebuttal|pushback|contested)s?$/i],
  ['AGREE', /^(?:proposal|plan|primary|you) (?:is|are|was|gets?|got) right$/i],
  ['DISAGREE', /^(?:proposal|plan|primary|you) (?:is|are|was|gets?|got) wrong$/i],
  ['PARTIAL', /^partial (?:(?:dis)?agreement|concession)s?$/i],
];

/**
 * Numbered lines with no markup are titles if each stands alone, with nothing indented below it.
 * The first has to come before any answer, or they may be the steps of a reproduction.
 */
export function withNumberedTitles(lines: Line[], keys: KeyReader): Line[] {
  const answer = lines.findIndex(({ text }) => FORMAT_LABEL.test(text) || keys.leading(text));
  const titles = new Map<number, number>();

  return lines.map((line, index) => {
    const { ordinal = 0, rank, text } = line;
    const [above, below = line] = [lines[index - 1], lines[index + 1]];
    const isNext = ordinal === 1 ? index < answer : titles.has(ordinal - 1);
    const isListed =
      below.ordinal === ordinal + 1 || (ordinal > 1 && above?.ordinal === ordinal - 1);
    const standsAlone = rank === itemRank(1) && below.rank <= rank && !isListed;
    const isShort = /^[^.:]{1,60}$/.test(text) && !keys.leading(text);
    if (!ordinal || !(line.kind === 'title' || (isNext && standsAlone && isShort))) return line;

    titles.set(ordinal, line.number);
    return { ...line, kind: 'title', rank: TITLE_RANK, follows: titles.get(ordinal - 1) };
  });
}

/** Reads `SUMMARY: …`, `NEW (major): …`, `One more concern: …` or such a label alone. */
export function labelAt(text: string): Pick<Passage, 'role' | 'opening'> | null {
  if (/^(?:overall(?= (?:this|it|the|I)\b|,)|in (?:short|summary),)/i.test(text))
    return { role: 'summary', opening: text };

  const announced = ANNOUNCES_ONE.exec(text)?.[0];
  if (announced && !SETTLED.test(announced) && !ANSWERED.test(announced))
    return { role: 'concern', opening: text.slice(announced.length) };

  const [label = '', words = ''] = LABELLED.exec(text) ?? [];
  const role = SECTIONS.find(([, pattern]) => pattern.test(words.trim()))?.[0];
  const opening = text.slice(label.length);

  // "New: AGREE" below "Old: DISAGREE" is a change of mind.
  return role &&
    !(role === 'concern' && /^(?:(?:dis)?agree|partial|unsure)(?! \w)\b/i.test(opening))
    ? { role, opening }
    : null;
}

/** What a heading or lead-in says of the text below it. */
export function meaningOf(title: string): Pick<Passage, 'holds' | 'stance'> | null {
  if (title.length > 100) return null;

  const stance = groupStance(title);
  if (stance) return { stance, holds: stance === 'AGREE' ? 'recap' : 'concern' };

  const label = labelAt(title);
  if (label?.opening === '') return { holds: label.role };
  const verdict = verdictAt(title.split(': ')[1] ?? '');
  const objects = verdict?.rest === '' && isObjection(verdict.stance);
  const isOpen = !ANSWERED.test(title) && (announcesMore(title) || !SETTLED.test(title));
  if (objects || (isOpen && ANNOUNCES_CONCERNS.test(title))) return { holds: 'concern' };
  return RECAP.test(title) ? { holds: 'recap' } : null;
}

/** "Other concerns" leave the point above, while "Concerns" may be about it. */
export function announcesMore(text: string): boolean {
  return new RegExp(`^[^:]{0,30}\\b(?:${FURTHER})\\b`, 'i').test(text);
}

/** Whether the rest of a title may say that not everything below it has the stance that it opens with. */
function isQualifier(words: string): boolean {
  return (
    mayDissent(words) || /agree|reject|defer|disput|amend|chang|modif|miss|propos/i.test(words)
  );
}

/** The stance of a heading such as "Points I agree with" or "Rejected, with reasons". */
function groupStance(title: string): Stance | undefined {
  const [first = '', ...more] = title
    .replace(/\(\d+\)/, '')
    .split(/, with (?=reason)| and (?=\w+ed\b)| from /);
  const words = (more.some(isQualifier) ? title : first)
    .replace(FILLER, ' ')
    .replace(/ +/g, ' ')
    .trim();
  const verdict = verdictAt(words);
  if (verdict?.rest === '' && !/needs|unresolved|open|done|closed|verified/i.test(words))
    return verdict.stance;
  return GROUP_NOUNS.find(([, pattern]) => pattern.test(words))?.[0];
}
