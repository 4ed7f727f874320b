import { split } from 'shlex';

/** Inside double quotes, `\"` is a quote unless it ends the word and closes no earlier `\"`. */
const PIECE = /'[^']*'|"((?:\\"(?=\S)(?:[^"]*\\")?|[^"])*)"|\\"?/g;

/**
 * The words of a saved command. It is quoted as for a POSIX shell, except that on Windows a
 * backslash is part of a path, and escapes nothing but a double quote.
 */
export function splitCommand(command: string): string[] {
  if (process.platform !== 'win32') return split(command);

  const literal = command.replaceAll(PIECE, (piece, quoted?: string) => {
    if (piece.startsWith("'")) return piece;
    return quoted === undefined ? doubled(piece) : `"${doubled(quoted)}"`;
  });
  return split(literal);
}

function doubled(text: string): string {
  return text.replaceAll(/\\(?!")/g, '\\\\');
}
