import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { journalFile, journalLines, readJournalLine } from '@/server/config/journal';
import type { Project } from '@/server/config/project';
import type { Mask } from '@/server/store/masking';

/** The project's and the global one. The audit trail shows both. */
export function journalFilesOf(project: Project): string[] {
  return foldersOf(project).map(journalFile);
}

export async function countInJournals(project: Project, mask: Mask): Promise<number> {
  const lines = await Promise.all(foldersOf(project).map(journalLines));
  return lines.flat().filter((line) => maskLine(line, mask) !== line).length;
}

/** Each line keeps its place, which is its position in the trail. */
export async function maskJournals(project: Project, mask: Mask): Promise<void> {
  for (const folder of foldersOf(project)) {
    const lines = await journalLines(folder);
    const masked = lines.map((line) => maskLine(line, mask));
    if (masked.every((line, index) => line === lines[index])) continue;

    await writeFileAtomic(journalFile(folder), `${masked.join('\n')}\n`, { mode: 0o600 });
  }
}

function maskLine(line: string, mask: Mask): string {
  if (mask(line) === line) return line;

  const entry = readJournalLine(line);
  if (!entry) return mask(line);

  const { subject, reason, key } = entry;
  const masked = { subject: mask(subject), reason: mask(reason), key: key && mask(key) };
  return JSON.stringify({ ...entry, ...masked });
}

function foldersOf({ trustFolder, globalConfigFile }: Project): string[] {
  return [trustFolder, path.dirname(globalConfigFile)];
}
