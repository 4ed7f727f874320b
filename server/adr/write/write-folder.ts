import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import path from 'node:path';
import { LedgerError, messageOf } from '@/server/errors';
import { notFound } from '@/server/problems/find';
import type { Pace } from '@/server/store/pace';
import { wordsOf } from '../read/inline';
import { hasChanged, isToldOn } from './basis';
import { exportedElsewhere } from './elsewhere';
import { namer, retitled } from './naming';
import { outdatedFiles, type Outdated } from './outdated';
import type { AdrOverview } from './overview';
import { notDecided } from './refusal';
import { render, renderLapsed, storyIn, storyOf, withheld, WITHHELD_TITLE } from './render';
import type { AdrDocument, AdrEntry, Neighbour, Undecided } from './render';
import { noticeEdit, save, type Outcome } from './save';
import { survey, type Exported, type Survey } from './survey';

/** How many are asked for between two reports of progress. */
const AT_ONCE = 100;

interface ExportedFile {
  problemId: number;
  /** Relative to the folder. */
  file: string;
  outcome: Outcome;
}

export interface AdrExportReport {
  folder: string;
  files: ExportedFile[];
  outdated: Outdated[];
}

/** What an export asks of the ledger. */
export interface AdrSource {
  /** Of its project. */
  root: string;
  overview(): Promise<AdrOverview>;
  documents(problemIds: number[]): Promise<AdrDocument[]>;
  lacking(heads: string[]): Promise<string[]>;
  pace?: Pace;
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
  await source.pace?.step('Reading the folder');
  const found = await survey(folder);
  const elsewhere = await exportedElsewhere(source.root, folder, found);
  // Before the overview, which then has every event that was not lacking.
  await noticeNewer(source, [...found.exported.values(), ...elsewhere]);
  const overview = await source.overview();
  if (problemId) requireExportable(problemId, overview, found);

  const isAsked = (each: { problemId: number }): boolean =>
    !problemId || each.problemId === problemId;
  const wanted = overview.decided.filter((each) => isAsked(each) || found.exported.has(each.uid));
  const lapsed = overview.undecided.filter(
    ({ uid, why }) => why !== 'deleted' && found.exported.has(uid),
  );
  const documents = await documentsOf(source, [...wanted, ...lapsed], found);

  try {
    const files = [
      ...(await writeDecided(folder, wanted, overview, documents, found, source.pace)),
      ...(await writeLapsed(folder, overview, documents, found)),
    ].filter((each) => isAsked(each) || each.outcome === 'updated' || each.outcome === 'newer');
    return { folder, files, outdated: await outdatedFiles(folder, found, elsewhere, overview) };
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

/** Git may bring a file before a sync brings what it was written from. */
async function noticeNewer(source: AdrSource, files: Exported[]): Promise<void> {
  const heads = new Set(files.flatMap((each) => each.heads));
  const lacking = new Set(await inBatches([...heads], (some) => source.lacking(some)));
  for (const each of files) each.isNewer = each.heads.some((head) => lacking.has(head));
}

/** Telling a decision is the costly part, so it is left out where a file has it on the same basis. */
async function documentsOf(
  source: AdrSource,
  entries: (AdrEntry | Undecided)[],
  { exported }: Survey,
): Promise<Map<string, AdrDocument>> {
  const untold = entries.flatMap(({ uid, basis, problemId }) => {
    const existing = exported.get(uid);
    return basis === null || existing?.edited || isToldOn(basis, existing?.basis) ? [] : problemId;
  });

  const documents = await inBatches(untold, async (some, done) => {
    await source.pace?.step('Composing the records', done, untold.length);
    return source.documents(some);
  });
  return new Map(documents.map((document) => [document.uid, document]));
}

async function inBatches<Item, Result>(
  items: Item[],
  ask: (some: Item[], done: number) => Promise<Result[]>,
): Promise<Result[]> {
  const results = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    results.push(...(await ask(items.slice(start, start + AT_ONCE), start)));
  }
  return results;
}

async function writeDecided(
  folder: string,
  entries: AdrEntry[],
  overview: AdrOverview,
  documents: Map<string, AdrDocument>,
  { exported, present }: Survey,
  pace?: Pace,
): Promise<ExportedFile[]> {
  if (entries.length === 0) return [];
  await mkdir(folder, { recursive: true });

  const newName = namer(await readdir(folder));
  const names = new Map([...exported].map(([uid, { file }]) => [uid, file]));
  for (const { uid } of entries) {
    const [existing, document] = [exported.get(uid), documents.get(uid)];
    if (!document) continue;
    names.set(uid, existing ? await nameFor(folder, document.title, existing) : newName(document));
  }

  const fileOf = ({ uid, importedAs }: Neighbour): string | undefined =>
    names.get(uid) ??
    [importedAs ?? '', path.basename(importedAs ?? '')].find((file) => present.has(file));

  const files: ExportedFile[] = [];
  for (const entry of entries) {
    await pace?.step('Writing the files', files.length, entries.length);
    const { uid, problemId, supersedes, supersededBy } = entry;
    const [file, existing, document] = [names.get(uid), exported.get(uid), documents.get(uid)];
    // Its approval went while the export was under way.
    if (!file) continue;

    const story = document ? storyOf(document) : storyIn(existing?.text ?? '');
    const text = render(entry, story, (neighbour) => {
      const other = fileOf(neighbour);
      return other && path.posix.relative(path.posix.dirname(file), other);
    });
    const heads = headsOf(overview, [entry, ...supersedes, ...supersededBy]);
    const draft = { file, text, problemUid: uid, basis: (document ?? existing)?.basis, heads };
    files.push({ problemId, ...(await save(folder, draft, existing)) });
  }
  return files;
}

async function writeLapsed(
  folder: string,
  overview: AdrOverview,
  documents: Map<string, AdrDocument>,
  { exported }: Survey,
): Promise<ExportedFile[]> {
  const files: ExportedFile[] = [];
  for (const problem of overview.undecided) {
    const { uid, problemId, why, basis, isRedacted } = problem;
    const [existing, document] = [exported.get(uid), documents.get(uid)];
    // Git may have brought the file before a sync has brought its approval.
    if (!existing || basis === null) continue;

    const isWithheld = why === 'deleted' && isRedacted && hasChanged(basis, existing.basis ?? '');
    const story = document ? storyOf(document) : storyIn(existing.text);
    const title = isWithheld ? WITHHELD_TITLE : document?.title;
    const draft = {
      file: title ? await nameFor(folder, title, existing) : existing.file,
      text: renderLapsed(problem, isWithheld ? withheld(story) : story),
      problemUid: uid,
      basis: isWithheld ? undefined : (document ?? existing).basis,
      heads: headsOf(overview, [problem]),
    };
    files.push({ problemId, ...(await save(folder, draft, existing)) });
  }
  return files;
}

function headsOf({ heads }: AdrOverview, records: { uid: string }[]): string[] {
  return records.flatMap(({ uid }) => heads[uid] ?? []).sort();
}

/** Other files will link to it, so one that is to be left alone must keep its name. */
async function nameFor(folder: string, title: string, existing: Exported): Promise<string> {
  await noticeEdit(existing);
  if (existing.edited || existing.isNewer) return existing.file;

  const oldTitle = wordsOf(/^# (.*)/m.exec(existing.text)?.[1] ?? '');
  const file = retitled(existing.file, oldTitle, title);
  return existsSync(path.join(folder, file)) ? existing.file : file;
}
