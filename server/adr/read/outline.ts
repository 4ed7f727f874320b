import MarkdownIt from 'markdown-it';
import { roleOf, type Role } from './vocabulary';

// Only headings, code and comments are wanted from the parser. The rules left out are the ones
// whose cost can grow faster than the text.
const markdown = new MarkdownIt({ html: true, maxNesting: 8 }).disable([
  'blockquote',
  'reference',
  'table',
  'inline',
]);

export interface Heading {
  level: number;
  text: string;
  role: Role | undefined;
  parent: Heading | undefined;
  /** Its own first line, the first of its section, and the first after its section. */
  line: number;
  start: number;
  end: number;
}

export interface Outline {
  /** Without comments. */
  lines: string[];
  /** The same lines with code blanked, so that an example is never taken for a statement. */
  prose: string[];
  headings: Heading[];
}

export function outlineOf(source: string[]): Outline {
  const tokens = markdown.parse(source.join('\n'), {});
  const lines = [...source];
  const prose = [...source];
  const headings: Heading[] = [];

  for (const [index, { type, map, tag, level, markup }] of tokens.entries()) {
    if (!map) continue;
    const [line, start] = map;

    if (type === 'fence' || type === 'code_block') prose.fill('', line, start);
    if (type === 'inline' || type === 'html_block') {
      withoutComments(source.slice(line, start)).forEach((text, offset) => {
        lines[line + offset] = prose[line + offset] = text;
      });
    }

    // A rule under a run of `Key: value` lines makes a heading of them, which nobody means.
    const content = tokens[index + 1]?.content ?? '';
    const isAccident = markup === '-' && content.includes('\n');
    if (type !== 'heading_open' || level > 0 || isAccident) continue;

    const text = withoutComments(content.split('\n')).join(' ').trim();
    const heading = { level: Number(tag[1]), text, role: roleOfHeading(text), line, start };
    const parent = closeSections(headings.at(-1), heading);
    headings.push({ ...heading, parent, end: source.length });
  }
  return { lines, prose, headings };
}

/** `Decision: use Postgres` opens the decision too. */
function roleOfHeading(text: string): Role | undefined {
  const [label = ''] = text.split(':', 1);
  return roleOf(label) === 'decision' ? 'decision' : roleOf(text);
}

export function textUnder({ lines }: Outline, { start, end }: Heading): string {
  const section = lines.slice(start, end);
  const last = section.findLastIndex((line) => !/^(?:-{3,})?$/.test(line.trim()));
  return section
    .slice(0, last + 1)
    .join('\n')
    .trim();
}

/** Ends the sections that `next` is not part of, and returns the one that it is in. */
function closeSections(
  open: Heading | undefined,
  next: Pick<Heading, 'level' | 'line'>,
): Heading | undefined {
  if (!open || open.level < next.level) return open;
  open.end = next.line;
  return closeSections(open.parent, next);
}

/** Keeps the number of lines. */
function withoutComments(lines: string[]): string[] {
  const [first = '', ...opened] = lines.join('\n').split('<!--');
  const rest = opened.map((part) => {
    const end = part.indexOf('-->');
    if (end < 0) return `<!--${part}`;
    return part.slice(0, end).replaceAll(/[^\n]+/g, '') + part.slice(end + '-->'.length);
  });
  return [first, ...rest].join('').split('\n');
}
