import MarkdownIt from 'markdown-it';

const { unescapeAll } = new MarkdownIt().utils;

/** A title, a label or a status is short. Cutting first also bounds what any pattern can cost. */
export const LONGEST_LINE = 600;

export const LINK = /(?<!\\)\[((?:\\.|[^[\]\\])*)\]\(<?([^()\s<>]*)[^()]*\)/g;
const DEFINITION = /^ {0,3}\[([^[\]]{1,100})\]: *<?([^\s<>]{1,200})/;
const REFERENCE = /\[([^[\]]+)\](?:\[([^[\]]*)\]|(?![(:]))/g;
export const LIST_MARKER = /^[\s>]*(?:(?:[-*+]|\d{1,3}[.)])\s+)?/;

/** A line's words, without links, emphasis or escapes. */
export function wordsOf(line: string): string {
  const unlinked = withoutEmphasis(line).replaceAll(LINK, '$1');
  return unescapeAll(unlinked.replaceAll(/(?<!\\)`/g, ''))
    .replaceAll(/\s+/g, ' ')
    .trim();
}

/** What is struck out goes with its marks. */
export function withoutEmphasis(line: string): string {
  return line
    .slice(0, LONGEST_LINE)
    .replaceAll(/~~[^~]+~~|<\/?(?:b|i|em|strong|span|br)\b[^<>]*>|(?<!\\)\*\*/gi, '')
    .replaceAll(/(?<![\w\\*])(\*|__?)(?=\S)([^*_]+)\1(?!\w)/g, '$2');
}

/** `[DNS][15]` becomes `[DNS](0015-dns.md)` where a line defines it so. */
export function withInlineLinks(lines: string[]): string[] {
  const targets = new Map<string, string>();
  for (const line of lines) {
    const [, name, target] = DEFINITION.exec(line) ?? [];
    if (name && target) targets.set(name.toLowerCase(), target);
  }
  if (targets.size === 0) return lines;

  return lines.map((line) =>
    line.slice(0, LONGEST_LINE).replaceAll(REFERENCE, (written, label: string, name?: string) => {
      const target = targets.get((name || label).toLowerCase());
      return target ? `[${label}](${target})` : written;
    }),
  );
}
