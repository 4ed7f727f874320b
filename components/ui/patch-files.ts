import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';

export interface PatchLine {
  kind: 'added' | 'removed' | 'context' | 'note';
  text: string;
  oldNumber?: number;
  newNumber?: number;
}

export interface PatchFile {
  name: string;
  binary: boolean;
  added: number;
  removed: number;
  lines: PatchLine[];
}

export function readPatchFiles(patch: string): PatchFile[] {
  return parsePatch(patch)
    .filter((file) => file.oldFileName ?? file.newFileName)
    .map((file) => {
      const lines = file.hunks.flatMap(numberLines);

      return {
        name: nameOf(file),
        binary: file.isBinary ?? false,
        added: lines.filter((line) => line.kind === 'added').length,
        removed: lines.filter((line) => line.kind === 'removed').length,
        lines,
      };
    });
}

function nameOf({ oldFileName, newFileName }: StructuredPatch): string {
  const names = [oldFileName?.replace(/^a\//, ''), newFileName?.replace(/^b\//, '')];
  const realNames = names.filter((name) => name && name !== '/dev/null');

  return [...new Set(realNames)].join(' → ');
}

function numberLines(hunk: StructuredPatchHunk): PatchLine[] {
  let oldNumber = hunk.oldStart;
  let newNumber = hunk.newStart;

  const lines = hunk.lines.map((line): PatchLine => {
    const text = line.slice(1);

    if (line.startsWith('+')) return { kind: 'added', text, newNumber: newNumber++ };
    if (line.startsWith('-')) return { kind: 'removed', text, oldNumber: oldNumber++ };
    if (line.startsWith('\\')) return { kind: 'note', text: text.trim() };

    return { kind: 'context', text, oldNumber: oldNumber++, newNumber: newNumber++ };
  });

  return [{ kind: 'note', text: `From line ${hunk.newStart}` }, ...lines];
}
