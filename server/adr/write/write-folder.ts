import { mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { LedgerError, messageOf } from '@/server/errors';
import { notFound } from '@/server/problems/find';
import { digestOfText } from '../mark';
import { wordsOf } from '../read/inline';
import { namer, retitled } from './naming';
import { outdatedFiles, type Outdated } from './outdated';
import type { AdrOverview } from './overview';
import { notDecided } from './refusal';
import { render, renderLapsed, storyIn, storyOf } from './render';
import type { AdrDocument, AdrEntry, Neighbour } from './render';
import { survey, type Exported, type Survey } from './survey';

/** As many as fit in the address of one request. */
const AT_ONCE = 500;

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
  outdated: Outdated[];
}

/** The ledger, whether in this process or behind the API. */
export interface AdrSource {
  overview(): Promise<AdrOverview>;
  documents(problemIds: number[]): Promise<AdrDocument[]>;
}

/**
 * Writes only new files, and those that it wrote itself and that nobody has touched since. With a
 * `problemId` only that decision can get a new file, but every earlier one is still kept true.
 */
export async function writeAdrs(
  folder: string,
  source: AdrSource,
  problemId?: number,
): Promise<AdrExportReport> {
  const overview = await source.overview();
  const found = await survey(folder);
  if (problemId) requireExportable(problemId, overview, found);

  const isAsked = (each: { problemId: number }): boolean =>
    !problemId || each.problemId === problemId;
  const wanted = overview.decided.filter((each) => isAsked(each) || found.exported.has(each.uid));
  const documents = await documentsOf(source, wanted, found);

  try {
    const files = [
      ...(await writeDecided(folder, wanted, documents, found)),
      ...(await writeLapsed(folder, overview, found)),
    ].filter((each) => isAsked(each) || each.outcome === 'updated');
    return { folder, files, outdated: await outdatedFiles(folder, found, overview) };
  } catch (error) {
    if (error instanceof LedgerError) throw error;
    throw new LedgerError(
      'storage_failed',
      `The records could not be written to ${folder}: ${messageOf(error)}.`,
      'Name a folder that you can write to, and export again.',
    );
  }
}

function requireExportable(problemId: number, overview: AdrOverview, { exported }: Survey): void {
  if (overview.decided.some((each) => each.problemId === problemId)) return;

  const problem = overview.undecided.find((each) => each.problemId === problemId);
  if (problem && exported.has(problem.uid)) return;
  throw problem && problem.why !== 'deleted'
    ? notDecided(problemId)
    : notFound('problem', problemId);
}

/** Telling a decision is the costly part, so it is left out where a file has it on the same basis. */
async function documentsOf(
  source: AdrSource,
  entries: AdrEntry[],
  { exported }: Survey,
): Promise<Map<string, AdrDocument>> {
  const untold = entries.flatMap(({ uid, basis, problemId }) => {
    const existing = exported.get(uid);
    return existing?.edited || existing?.basis === basis ? [] : problemId;
  });

  const documents = new Map<string, AdrDocument>();
  for (let start = 0; start < untold.length; start += AT_ONCE) {
    const some = await source.documents(untold.slice(start, start + AT_ONCE));
    for (const document of some) documents.set(document.uid, document);
  }
  return documents;
}

async function writeDecided(
  folder: string,
  entries: AdrEntry[],
  documents: Map<string, AdrDocument>,
  { exported, present }: Survey,
): Promise<ExportedFile[]> {
  if (entries.length === 0) return [];
  await mkdir(folder, { recursive: true });

  const newName = namer(await readdir(folder));
  const names = new Map([...exported].map(([uid, { file }]) => [uid, file]));
  for (const [uid, document] of documents) {
    const existing = exported.get(uid);
    names.set(uid, existing ? nameFor(document, existing, present) : newName(document));
  }

  const fileOf = ({ uid, importedAs }: Neighbour): string | undefined =>
    names.get(uid) ??
    [importedAs ?? '', path.basename(importedAs ?? '')].find((file) => present.has(file));

  const files: ExportedFile[] = [];
  for (const entry of entries) {
    const { uid, problemId } = entry;
    const [file, existing, document] = [names.get(uid), exported.get(uid), documents.get(uid)];
    // Its approval went while the export was under way.
    if (!file) continue;

    const story = document ? storyOf(document) : storyIn(existing?.text ?? '');
    const basis = (document ?? existing)?.basis ?? '';
    const text = render({ ...entry, basis }, story, (neighbour) => {
      const other = fileOf(neighbour);
      return other && path.posix.relative(path.posix.dirname(file), other);
    });
    files.push({ problemId, file, outcome: await save(folder, file, text, existing) });
  }
  return files;
}

async function writeLapsed(
  folder: string,
  { undecided }: AdrOverview,
  { exported }: Survey,
): Promise<ExportedFile[]> {
  const files: ExportedFile[] = [];
  for (const problem of undecided) {
    const existing = exported.get(problem.uid);
    // Git may have brought the file before a sync has brought its approval.
    if (!existing || problem.why === 'unapproved') continue;

    const { file, text } = existing;
    const outcome = await save(folder, file, renderLapsed(problem, storyIn(text)), existing);
    files.push({ problemId: problem.problemId, file, outcome });
  }
  return files;
}

function nameFor({ title }: AdrDocument, existing: Exported, present: Set<string>): string {
  const oldTitle = wordsOf(/^# (.*)/m.exec(existing.text)?.[1] ?? '');
  const file = retitled(existing.file, oldTitle, title);
  return present.has(file) ? existing.file : file;
}

async function save(
  folder: string,
  file: string,
  text: string,
  existing: Exported | undefined,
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
