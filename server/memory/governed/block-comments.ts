import { hasBlockComments } from './kinds';

/** Strings and line comments are matched too, so that a glob in one opens nothing. */
const PIECE = /(["'])(?:\\.|(?!\1)[^\\\n])*\1?|`[^`]*`|\/\/.*|(?<![^\s;,(){}])\/\*[^]*?(?:\*\/|$)/g;

/** The lines of a file, with what is in a block comment taken out of them. */
export function withoutBlockComments(lines: string[], file: string): string[] {
  if (!hasBlockComments(file)) return lines;

  const blank = (piece: string): string =>
    piece.startsWith('/*') && piece.endsWith('*/') ? piece.replaceAll(/[^\n]+/g, ' ') : piece;
  return lines.join('\n').replaceAll(PIECE, blank).split('\n');
}

/** Work can also be words that were added to a comment, and those belong in one. */
export function looksLikeCode(line: string): boolean {
  return /[=;{}]|\w[([]|\w\.\w|^\s*(?:return|throw|if)\b/.test(line);
}
