import { parsePatch } from 'diff';

/** One file's part of a diff. A name is null on the side where the file does not exist. */
export interface FileChange {
  from: string | null;
  to: string | null;
  added: string[];
  removed: string[];
  context: string[];
}

/** A file's part that does not parse, as after a redaction, is left out. */
export function fileChangesIn(diff: string): FileChange[] {
  return diff.split(/(?<=\n)(?=diff --git )/).flatMap((part) => {
    try {
      return parsePatch(part).map(toChange);
    } catch {
      return [];
    }
  });
}

function toChange(patch: ReturnType<typeof parsePatch>[number]): FileChange {
  const lines = patch.hunks.flatMap((hunk) => hunk.lines);
  const signed = (sign: string): string[] =>
    lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
  const named = (name?: string): string | null =>
    !name || name === '/dev/null' ? null : name.replace(/^[ab]\//, '');

  return {
    from: patch.isCreate ? null : named(patch.oldFileName),
    to: patch.isDelete ? null : named(patch.newFileName),
    added: signed('+'),
    removed: signed('-'),
    context: signed(' '),
  };
}
