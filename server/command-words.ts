import { split } from 'shlex';

/**
 * The words of a saved command. It is quoted as for a POSIX shell, except that on Windows a
 * backslash is part of a path, and never an escape.
 */
export function splitCommand(command: string): string[] {
  if (process.platform !== 'win32') return split(command);

  const literal = command.replaceAll(/'[^']*'|"[^"]*"|\\/g, (piece) =>
    piece.startsWith("'") ? piece : piece.replaceAll('\\', '\\\\'),
  );
  return split(literal);
}
