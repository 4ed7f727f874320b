import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import type { ChangeData, DiffType, HunkData } from 'react-diff-view';

export interface PatchFile {
  path: string;
  type: DiffType;
  binary: boolean;
  hunks: HunkData[];
}

/** The viewer's own reader takes a quoted name, and a line that starts like a header, wrongly. */
export function readPatchFiles(patch: string): PatchFile[] {
  return parsePatch(patch)
    .filter((file) => file.oldFileName ?? file.newFileName)
    .map((file) => ({
      ...identityOf(file),
      binary: file.isBinary ?? false,
      hunks: file.hunks.map(hunkOf),
    }));
}

function identityOf({
  oldFileName = '',
  newFileName = '',
}: StructuredPatch): Pick<PatchFile, 'path' | 'type'> {
  if (newFileName === '/dev/null') return { path: oldFileName.slice(2), type: 'delete' };
  return { path: newFileName.slice(2), type: oldFileName === '/dev/null' ? 'add' : 'modify' };
}

function hunkOf({ lines, ...range }: StructuredPatchHunk): HunkData {
  let [oldLine, newLine] = [range.oldStart, range.newStart];

  const changes = lines.flatMap((line): ChangeData | [] => {
    const content = line.slice(1).replace(/\r$/, '');
    if (line.startsWith('\\')) return [];
    if (line.startsWith('+'))
      return { type: 'insert', isInsert: true, content, lineNumber: newLine++ };
    if (line.startsWith('-'))
      return { type: 'delete', isDelete: true, content, lineNumber: oldLine++ };
    return {
      type: 'normal',
      isNormal: true,
      content,
      oldLineNumber: oldLine++,
      newLineNumber: newLine++,
    };
  });
  return { ...range, content: `From line ${range.newStart}`, changes };
}

/** A removed line goes by its old number, and any other by its new one. */
export function placeOf(change: ChangeData): { line: number; removed: boolean } {
  const line = change.type === 'normal' ? change.newLineNumber : change.lineNumber;
  return { line, removed: change.type === 'delete' };
}
