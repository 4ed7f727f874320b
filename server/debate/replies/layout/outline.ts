import MarkdownIt, { type Token } from 'markdown-it';
import { itemRank, PARAGRAPH_RANK, TITLE_RANK, TooMuchToRead, type Line } from './line';
import { isAllBold, plainText } from './plain-text';

const DEEPEST_NESTING = 14;
const MOST_PROSE = 200_000;
const MOST_PROSE_LINES = 5000;

// Only the block structure is wanted. Indented text and `[K1]: AGREE` are prose in a reply, not
// code and link definitions, and tables come in more forms than Markdown knows.
const markdown = new MarkdownIt({ maxNesting: DEEPEST_NESTING + 2 }).disable([
  'code',
  'reference',
  'table',
  'lheading',
  'inline',
]);

const UNDERLINE = /^={3,}$/;

/** Flattens the Markdown tree into lines that remember their place in it. */
export function outline(source: string[], firstNumber = 1): Line[] {
  const tokens = markdown.parse(source.join('\n'), {});
  requireReadable(tokens);

  const lines: Line[] = [];
  let depth = 0;
  let quotes = 0;

  for (const [index, token] of tokens.entries()) {
    if (token.type.startsWith('list_item')) depth += token.nesting;
    if (token.type.startsWith('blockquote')) quotes += token.nesting;

    const start = token.map?.[0] ?? 0;
    const rank = PARAGRAPH_RANK + 2 * depth;
    const block = { number: firstNumber + start, raw: '', text: '', rank, startsBlock: true };

    if (token.type === 'hr') lines.push({ ...block, kind: 'break' });
    if (token.type === 'fence') {
      const kind = quotes > 0 ? 'quote' : 'code';
      lines.push({ ...block, kind, raw: token.content, text: token.info.trim().toLowerCase() });
    }
    if (token.type !== 'inline') continue;

    const opensItem = tokens[index - 2]?.type === 'list_item_open';
    const level = Number(/^h(\d)$/.exec(tokens[index - 1]?.tag ?? '')?.[1] ?? 0);

    for (const [offset, raw] of token.content.split('\n').entries()) {
      const line: Line = {
        kind: 'text',
        number: block.number + offset,
        raw,
        text: plainText(raw),
        rank,
        startsBlock: offset === 0,
      };
      const written = source[start + offset] ?? '';

      // Markdown draws an unmarked line into the quote or item above it. Writers do not mean that.
      const unmarked = offset > 0 && !/^[\s>]/.test(written);
      if (quotes > 0 && !unmarked) line.kind = 'quote';
      else if (level > 0) Object.assign(line, { kind: 'heading', rank: level });
      else if (opensItem && offset === 0)
        Object.assign(line, { kind: 'item', rank: itemRank(depth) });
      else if (depth === 0 || unmarked) Object.assign(line, topLevel(raw));

      if (line.text !== '' && !UNDERLINE.test(line.text)) lines.push(line);
    }
  }
  return lines;
}

function topLevel(raw: string): Pick<Line, 'kind' | 'rank'> {
  return isAllBold(raw)
    ? { kind: 'title', rank: TITLE_RANK }
    : { kind: 'text', rank: PARAGRAPH_RANK };
}

function requireReadable(tokens: Token[]): void {
  // Past its nesting limit the parser drops text without a word.
  if (tokens.some((token) => token.level > DEEPEST_NESTING)) {
    throw new TooMuchToRead('its lists or quotes are nested too deeply');
  }

  const prose = tokens.filter((token) => token.type === 'inline' || token.type === 'fence');
  const text = prose.map((token) => (token.type === 'fence' ? '' : token.content)).join('\n');
  if (text.length > MOST_PROSE || text.split('\n').length > MOST_PROSE_LINES) {
    throw new TooMuchToRead('it is far longer than a review');
  }
}
