import { mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { LedgerError, messageOf } from '@/server/errors';
import { filesAt } from '../folder';
import { digestOfText, markOf } from '../mark';
import { wordsOf } from '../read/inline';
import { namer, retitled } from './naming';
import { render, type AdrDocument, type Neighbour } from './render';

interface ExportedFile {
  problemId: number;
  /** Relative to the folder. */
  file: string;
  /** `edited` is left as it is, because someone has changed it since it was exported. */
  outcome: 'created' | 'updated' | 'unchanged' | 'edited';
}

export interface AdrExportReport {
  folder: string;
  files: ExportedFile[];
}

interface Existing {
  file: string;
  text: string;
  edited: boolean;
}

/** Writes only new files, and those that it wrote itself and that nobody has touched since. */
export async function writeAdrs(
  folder: string,
  documents: AdrDocument[],
): Promise<AdrExportReport> {
  if (documents.length === 0) return { folder, files: [] };

  try {
    await mkdir(folder, { recursive: true });
    return { folder, files: await writeInto(folder, documents) };
  } catch (error) {
    if (error instanceof LedgerError) throw error;
    throw new LedgerError(
      'storage_failed',
      `The records could not be written to ${folder}: ${messageOf(error)}.`,
      'Name a folder that you can write to, and export again.',
    );
  }
}

async function writeInto(folder: string, documents: AdrDocument[]): Promise<ExportedFile[]> {
  const { own, present } = await survey(folder);
  const newName = namer(await readdir(folder));

  const names = new Map([...own].map(([uid, { file }]) => [uid, file]));
  const wanted = documents.filter(({ uid, onlyUpdate }) => !onlyUpdate || own.has(uid));
  for (const document of wanted) {
    const existing = own.get(document.uid);
    names.set(document.uid, existing ? nameFor(document, existing, present) : newName(document));
  }

  const fileOf = ({ uid, importedAs }: Neighbour): string | undefined =>
    names.get(uid) ??
    [importedAs ?? '', path.basename(importedAs ?? '')].find((file) => present.has(file));

  const files: ExportedFile[] = [];
  for (const document of wanted) {
    const { uid, problemId } = document;
    const file = names.get(uid) ?? '';
    const text = render(document, (neighbour) => {
      const other = fileOf(neighbour);
      return other && path.posix.relative(path.posix.dirname(file), other);
    });
    const outcome = await save(folder, file, text, own.get(uid));
    files.push({ problemId, file, outcome });
  }
  return files;
}

/** A file of ours is known by its mark, even after it was renamed or moved into a subfolder. */
async function survey(
  folder: string,
): Promise<{ own: Map<string, Existing>; present: Set<string> }> {
  const own = new Map<string, Existing>();
  const present = new Set<string>();

  for await (const found of filesAt(folder, 1)) {
    present.add(found.file);
    if (!('text' in found)) continue;

    const mark = markOf(found.text);
    // A copy that someone made into another record still has the mark.
    if (mark && own.get(mark.problemUid)?.edited !== false) {
      own.set(mark.problemUid, { ...found, edited: mark.edited });
    }
  }
  return { own, present };
}

function nameFor({ title }: AdrDocument, existing: Existing, present: Set<string>): string {
  if (existing.edited) return existing.file;

  const oldTitle = wordsOf(/^# (.*)/m.exec(existing.text)?.[1] ?? '');
  const file = retitled(existing.file, oldTitle, title);
  return present.has(file) ? existing.file : file;
}

async function save(
  folder: string,
  file: string,
  text: string,
  existing: Existing | undefined,
): Promise<ExportedFile['outcome']> {
  const target = path.join(folder, file);
  if (!existing) {
    await writeFile(target, text, { flag: 'wx' });
    return 'created';
  }
  if (existing.edited) return 'edited';
  if (digestOfText(existing.text) === digestOfText(text)) return 'unchanged';

  await rename(path.join(folder, existing.file), target);
  await writeFileAtomic(target, text);
  return 'updated';
}
