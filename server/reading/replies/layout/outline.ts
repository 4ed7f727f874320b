import MarkdownIt, { type Token } from 'markdown-it';
import { itemRank, PARAGRAPH_RANK, TITLE_RANK, TooMuchToRead, type Line } from './line';
import { isAllBold, plainText } from './plain-text';

const DEEPEST_NESTING = 14;
const MOST_PROSE = 200_000;
const MOST_PROSE_LINES = 3000;

// Only the block structure is wanted. Indented text and `[K1]: AGREE` are prose in a reply, not
// code and link definitions, and tables come in more forms than Markdown knows.
const markdown = new MarkdownIt({ maxNesting: DEEPEST_NESTING + 2 }).disable([
  'code',
  'reference',
  'table',
  'lheading',
  'inline',
]);

const LEAVES = ['inline', 'fence', 'hr'];
const ORDINAL = /^[ *]*(\d{1,2})[.)] /;
const UNDERLINE = /^={3,}$/;

/** Where a block stands in the tree. `start` indexes the source. */
interface Place {
  start: number;
  listDepth: number;
  quoted: boolean;
  opensItem: boolean;
  /** 0 outside a heading. */
  headingLevel: number;
}

/** Flattens the Markdown tree into lines that remember their place in it. */
export function outline(source: string[], firstNumber = 1): Line[] {
  const tokens = markdown.parse(source.join('\n'), {});
  requireReadable(tokens);

  let listDepth = 0;
  let quoteDepth = 0;

  const lines = tokens.flatMap((token, index) => {
    if (token.type.startsWith('list_item')) listDepth += token.nesting;
    if (token.type.startsWith('blockquote')) quoteDepth += token.nesting;
    if (!LEAVES.includes(token.type)) return [];

    return linesOf(token, source, {
      start: token.map?.[0] ?? 0,
      listDepth,
      quoted: quoteDepth > 0,
      opensItem: tokens[index - 2]?.type === 'list_item_open',
      headingLevel: Number(/^h(\d)$/.exec(tokens[index - 1]?.tag ?? '')?.[1] ?? 0),
    });
  });
  return lines.map((line) => ({
    ...line,
    number: line.number + firstNumber,
    last: line.last + firstNumber,
  }));
}

function linesOf(token: Token, source: string[], place: Place): Line[] {
  const { start, listDepth, quoted } = place;
  const rank = PARAGRAPH_RANK + 2 * listDepth;
  const last = (token.map?.[1] ?? 1) - 1;
  const block = { number: start, last, raw: token.content, text: '', rank, startsBlock: true };

  if (token.type === 'hr') return [{ ...block, kind: 'break' }];
  if (token.type === 'fence') {
    return [{ ...block, kind: quoted ? 'quote' : 'code', text: token.info.trim().toLowerCase() }];
  }
  if (listDepth === 0 && isIndentedSample(source, start)) {
    return [{ ...block, kind: 'code' }];
  }

  const lines = token.content.split('\n').map((raw, offset): Line => {
    // Markdown draws an unmarked line into the quote or item above it. Writers do not mean that.
    const isUnmarked = offset > 0 && !/^[\s>]/.test(source[start + offset] ?? '');
    const standing = isUnmarked ? topLevel(raw) : standingOf(raw, offset, place);
    return {
      ...standing,
      number: start + offset,
      last: start + offset,
      raw,
      text: plainText(raw),
      startsBlock: offset === 0,
      ordinal: Number(ORDINAL.exec(source[start + offset] ?? '')?.[1] ?? 0),
    };
  });
  return lines.filter(({ text }) => text !== '' && !UNDERLINE.test(text));
}

function standingOf(raw: string, offset: number, place: Place): Pick<Line, 'kind' | 'rank'> {
  const rank = PARAGRAPH_RANK + 2 * place.listDepth;
  if (place.quoted) return { kind: 'quote', rank };
  if (place.headingLevel > 0) return { kind: 'heading', rank: place.headingLevel };
  if (place.opensItem && offset === 0) return { kind: 'item', rank: itemRank(place.listDepth) };
  return place.listDepth === 0 ? topLevel(raw) : { kind: 'text', rank };
}

/** Indented text is code only where a colon announces it. */
function isIndentedSample(source: string[], start: number): boolean {
  const [leadIn = '', gap, first = ''] = source.slice(Math.max(0, start - 2), start + 1);
  return gap === '' && leadIn.endsWith(':') && first.search(/\S/) - leadIn.search(/\S/) >= 4;
}

function topLevel(raw: string): Pick<Line, 'kind' | 'rank'> {
  // Markdown lets only a list that starts at 1 interrupt a paragraph.
  if (/^\d{1,2}[.)] /.test(raw)) return { kind: 'item', rank: itemRank(1) };
  return isAllBold(raw)
    ? { kind: 'title', rank: TITLE_RANK }
    : { kind: 'text', rank: PARAGRAPH_RANK };
}

function requireReadable(tokens: Token[]): void {
  // Past its nesting limit the parser drops text without a word.
  if (tokens.some((token) => token.level > DEEPEST_NESTING)) {
    throw new TooMuchToRead('its lists or quotes are nested too deeply');
  }

  const leaves = tokens.filter((token) => LEAVES.includes(token.type));
  const text = leaves.map((token) => (token.type === 'inline' ? token.content : '')).join('\n');
  if (text.length > MOST_PROSE || text.split('\n').length > MOST_PROSE_LINES) {
    throw new TooMuchToRead('it is far longer than a review');
  }
}
