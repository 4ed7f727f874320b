// Patterns and not a parser: the piece may be cut anywhere, and a quick command cannot wait for one.

const UNSEEN = /<!--(?:(?!<!--)[^])*?-->|^ {0,3}\[[^[\]\n]+\]: \S+$/gm;
/** Rules, underlines and fences, then what opens a heading, a quote, an alert or a list item. */
const BLOCK_MARKS =
  /^[ |:=*_-]{3,}$|^ *(?:```|~~~)[\w+-]*|^[ \t]*(?:#{1,6} |> ?|[*+-] (?:\[[ x]\] )?|\[![A-Z]+\])+/gm;
const TABLE_ROW = /^ *\|(.*?)\|? *$/gm;
const IMAGE = /!\[[^[\]]*\]\([^()]*\)/g;
/** Not `a[0](b)`, which is code. The end of the piece may have cut its target short. */
const LINK = /(?<!\w)\[([^[\]]*)\](?:\(((?:[^()]|\([^()]*\))*)(?:\)|$)|\[[^[\]]*\])/g;
const AUTOLINK = /<((?:https?|mailto):[^\s<>]+)>/g;
const CODE = /`+([^`]+)`+/;
const EMPHASIS = /(?<![\w\\*/])(\*|_|__(?=\w* ))(?=[\p{L}\p{N}"“(])([^*_]+)(?<=\S)\1(?![\w/])/gu;
/** Not the stars of a glob. Their partner may lie beyond a code span, or beyond the piece. */
const LOOSE_MARKS = /(?<!\/)\*\*(?!\/)|(?<=:\/\/\S{1,200})\*\*|~~|`/g;
const ESCAPE = /\\(?=[*_[\]#<>|])/g;
const HALF_CHARACTER = /\p{Cs}/gu;

/** A short piece of Markdown, perhaps cut from a longer one, as one line of its words. */
export function plainLine(markdown: string, { withTargets = false } = {}): string {
  const unlinked = markdown
    .replaceAll('\r', '')
    .replaceAll(UNSEEN, '')
    .replaceAll(BLOCK_MARKS, '')
    .replaceAll(TABLE_ROW, (_row, cells: string) => `${cells.trim().replaceAll('|', ' · ')};`)
    .replaceAll(IMAGE, '')
    .replaceAll(LINK, withTargets ? '$1 $2' : '$1')
    .replaceAll(AUTOLINK, '$1');

  // Every second part is code, in which a star or an underscore is no mark.
  const words = unlinked
    .split(CODE)
    .map((part, index) =>
      index % 2
        ? part
        : part.replaceAll(LOOSE_MARKS, '').replaceAll(EMPHASIS, '$2').replaceAll(ESCAPE, ''),
    );
  return words.join('').replaceAll(HALF_CHARACTER, '').replaceAll(/\s+/g, ' ').trim();
}
