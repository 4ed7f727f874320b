import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';

/** One file's part of a diff. A name is null on the side where the file does not exist. */
export interface FileChange {
  from: string | null;
  to: string | null;
  added: string[];
  removed: string[];
  context: string[];
  hunks: Hunk[];
}

/** Its lines have their signs. */
export type Hunk = Pick<StructuredPatchHunk, 'oldStart' | 'lines'>;

export function fileChangesIn(diff: string): FileChange[] {
  return diff.split(/(?<=\n)(?=diff --git )/).flatMap((part) => {
    const whole = parsed(part);
    if (whole) return whole.map((patch) => toChange(patch, patch.hunks));

    // After a redaction a hunk's counts can be wrong, but its other lines still have their signs.
    const [header = '', ...bodies] = part.split(/^(?=@@ )/m);
    const hunks = bodies.map((body) => ({
      oldStart: Number(/\d+/.exec(body)?.[0]),
      lines: body.split('\n').slice(1),
    }));
    return parsed(header)?.map((patch) => toChange(patch, hunks)) ?? [];
  });
}

function parsed(part: string): StructuredPatch[] | null {
  try {
    return parsePatch(part);
  } catch {
    return null;
  }
}

function toChange(patch: StructuredPatch, hunks: Hunk[]): FileChange {
  const lines = hunks.flatMap((hunk) => hunk.lines);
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
    hunks,
  };
}
