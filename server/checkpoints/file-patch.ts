import { isUtf8 } from 'node:buffer';
import { formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff';

const FILE_TIME_LIMIT_MS = 1000;

export interface Version {
  /** As git writes it, such as 100644. */
  mode: string;
  content: Buffer;
}

export interface FilePatch {
  binary: boolean;
  /** Null for a binary file, and when time ran out. */
  lines: { added: number; removed: number } | null;
  /** Null when time ran out. */
  text: string | null;
}

/** One file's part of a diff in git's format. A side is undefined where the file is absent. */
export function patchFile(
  file: string,
  before: Version | undefined,
  after: Version | undefined,
  deadline: number,
): FilePatch {
  const binary = [before, after].some((version) => version && isBinary(version.content));
  const isEdited = !before || !after || !before.content.equals(after.content);
  const hunks = binary || !isEdited ? [] : hunksBetween(before, after, deadline);
  if (!hunks) return { binary, lines: null, text: null };

  const hasNewMode = before?.mode !== after?.mode;
  const text = formatPatch({
    isGit: true,
    isCreate: !before,
    isDelete: !after,
    isBinary: binary && isEdited,
    oldFileName: before ? `a/${file}` : '/dev/null',
    newFileName: after ? `b/${file}` : '/dev/null',
    oldMode: hasNewMode ? before?.mode : undefined,
    newMode: hasNewMode ? after?.mode : undefined,
    oldHeader: undefined,
    newHeader: undefined,
    hunks,
  });
  const lines = { added: countLines(hunks, '+'), removed: countLines(hunks, '-') };
  return { binary, lines: binary ? null : lines, text };
}

function isBinary(content: Buffer): boolean {
  return content.includes(0) || !isUtf8(content);
}

function hunksBetween(
  before: Version | undefined,
  after: Version | undefined,
  deadline: number,
): StructuredPatchHunk[] | undefined {
  const timeout = Math.min(FILE_TIME_LIMIT_MS, deadline - performance.now());
  if (timeout <= 0) return undefined;

  const oldText = before?.content.toString() ?? '';
  const newText = after?.content.toString() ?? '';
  return structuredPatch('', '', oldText, newText, '', '', { context: 3, timeout })?.hunks;
}

function countLines(hunks: StructuredPatchHunk[], sign: string): number {
  return hunks.flatMap((hunk) => hunk.lines).filter((line) => line.startsWith(sign)).length;
}
