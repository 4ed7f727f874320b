import { commentStylesOf, type CommentStyle } from './kinds';

/** Strings and line comments are matched too, so that a glob in one opens nothing. */
const PIECES: Record<CommentStyle, RegExp> = {
  slashes:
    /(["'])(?:\\.|(?!\1)[^\\\n])*\1?|`[^`]*`|\/\/.*|(?<![^\s;,(){}])(?:(?<comment>\/\*[^]*?\*\/)|\/\*[^]*)/g,
  markup: /(?<comment><!--[^]*?-->)|<!--[^]*/g,
  // A string that stands as a statement. One that is assigned or passed, such as a query, is code.
  tripleQuotes:
    /(?:[=([{,+\\]\s*|[\w:][ \t]*)("""|''')[^]*?(?:\1|$)|(?<comment>("""|''')[^]*?\3)|(["'])(?:\\.|(?!\4)[^\\\n])*\4?|#.*/g,
};

/** The lines of a file, with what is in a block comment taken out of them. */
export function withoutBlockComments(lines: string[], file: string): string[] {
  return commentStylesOf(file).reduce((left, style) => {
    const text = left.join('\n');
    return text.replaceAll(PIECES[style], blankIfComment).split('\n');
  }, lines);
}

function blankIfComment(piece: string, ...found: unknown[]): string {
  const { comment } = found.at(-1) as { comment?: string };
  return comment ? piece.replaceAll(/[^\n]+/g, ' ') : piece;
}

/** Work can also be words that were added to a comment, and those belong in one. */
export function looksLikeCode(line: string): boolean {
  return /[=;{}]|\w[([]|\w\.\w|<\/?\w+>|^\s*(?:return|throw|raise|if)\b/.test(line);
}
