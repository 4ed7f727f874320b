import { isTitle, PARAGRAPH_RANK, wordsOf, type Line } from '../layout/line';

export type SectionName = 'summary' | 'solution' | 'new' | 'open';

export interface Section {
  name: SectionName;
  /** Its `text` is what follows the label. */
  line: Line;
  body: Line[];
}

const NAMES: [SectionName, RegExp][] = [
  ['summary', /^(?:(?:review |executive )?summary|overall(?: \w+)?|tl;?dr|bottom line|in short)$/i],
  ['solution', /^(?:(?:my |proposed |alternative |suggested )?solution|what I would do instead)$/i],
  ['open', /^(?:open(?: (?:questions?|points?|issues?|items?))?|unresolved(?: \w+)?)$/i],
  [
    'new',
    /^(?:new(?: ?#?\d+)?|(?:new|additional|other|further|missing|missed) (?:point|concern|issue|risk|finding)s?(?: ?#?\d+)?)$/i,
  ],
];
const LABELLED =
  /^[^\p{L}"“]{0,8}([\p{L};#\d ]{3,30}?)\]?(?: \([^()]{1,40}\))?(?: ?(:|[—–]|- |(?<=\]) )\s*|$)/u;
const NOTHING =
  /^\W*(?:$|(?:none|nothing|n\/a|no|nil)(?: (?:new|further|else|more|to add|identified|noted|found|from me|at this time|for now|beyond [^.]*))*(?: ?[.,;!)(—–-]|\n|$)|(?:I have )?no (?:new|additional|other|further) (?:\w+ )?(?:points?|concerns?|issues?|risks?|findings?|ones)\b)/i;

export function sectionAt(line: Line): Section | null {
  const [label = '', words = '', separator] = LABELLED.exec(line.text) ?? [];
  const name = NAMES.find(([, pattern]) => pattern.test(words))?.[0];
  if (!name) return null;

  // "New: AGREE" below "Old: DISAGREE" is a change of mind.
  const text = line.text.slice(label.length);
  if (name === 'new' && /^(?:(?:dis)?agree|partial|unsure)\b/i.test(text)) return null;
  if (!separator && line.kind === 'item') return null;
  return { name, line: { ...line, text }, body: [] };
}

/** The text of every section of that name. A command-line agent may print its answer twice. */
export function sectionText(sections: Section[], name: SectionName): string {
  const texts = sections
    .filter((section) => section.name === name)
    .map(({ line, body }) => joined([line, ...body]))
    .filter((text) => !isNothing(text));
  return [...new Set(texts)].join('\n');
}

export function newPointsIn(sections: Section[]): { text: string; line: number }[] {
  const points = new Map<string, number>();
  for (const item of sections.filter(({ name }) => name === 'new').flatMap(itemsOf)) {
    const text = joined(item);
    if (item[0] && !NOTHING.test(text) && !points.has(text)) points.set(text, item[0].number);
  }
  return [...points].map(([text, line]) => ({ text, line }));
}

/** "None" as the first line, whatever courtesies follow it. */
function isNothing(text: string): boolean {
  const [first = ''] = text.split('\n', 1);
  return first.length < 30 && NOTHING.test(first);
}

/** One for each list item or subheading, or else for each paragraph. */
function itemsOf({ line, body }: Section): Line[][] {
  if (line.text !== '' && !line.text.endsWith(':')) {
    const end = body.findIndex((each) => isParagraph(each) && each.startsBlock);
    return [[line, ...(isTitle(line) || end < 0 ? body : body.slice(0, end))]];
  }

  const marked = body.filter((each) => each.kind === 'item' || isTitle(each));
  const rank = marked[0]?.rank ?? PARAGRAPH_RANK;
  const items: Line[][] = [];

  for (const each of body) {
    const starts =
      marked.length > 0 ? marked.includes(each) && each.rank <= rank : isParagraph(each);
    const closingRemark = rank > PARAGRAPH_RANK && isParagraph(each) && each.startsBlock;
    if (starts) items.push([each]);
    else if (!closingRemark) items.at(-1)?.push(each);
  }
  return items;
}

function isParagraph(line: Line): boolean {
  return line.kind === 'text' && line.rank === PARAGRAPH_RANK && !/^evidence\b/i.test(line.text);
}

function joined(lines: Line[]): string {
  return lines.map(wordsOf).join('\n').trim();
}
