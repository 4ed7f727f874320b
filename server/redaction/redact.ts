import { existsSync } from 'node:fs';
import path from 'node:path';
import PQueue from 'p-queue';
import { isAlive } from '@/server/agents/processes';
import { storeOf } from '@/server/checkpoints/storage/layout';
import { forgetLocalSalt } from '@/server/config/local-salt';
import { redactSpare } from '@/server/backups/spare-keeper';
import { shownCommand } from '@/server/config/shown-command';
import { explanationOf, LedgerError, messageOf } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import type { Mask } from '@/server/store/masking';
import { purgeDeleted } from '@/server/store/purge';
import {
  removeCopy,
  removeUnfinishedCopies,
  scrubCopy,
  treatmentOf,
  type CopyOrder,
} from './copies';
import { leftFoldersHolding, ownFiles, thoseHolding } from './files';
import { requireIntact } from './intact';
import { countInJournals, maskJournals } from './journals';
import { markRedaction } from './latest';
import { orderFor, redactedSoFar, type Request } from './orders';
import { maskOfFiles } from './phrases';
import { reportOn, type LedgerReport, type RedactionReport } from './report';
import { findSavedFiles, NO_SAVED_FILES, scrubSavedFiles, type SavedFiles } from './saved-files';
import { scrub, survey, type Survey } from './scrub';

/** One is searched while another is copied or purged in a thread. Each takes room for its drafts. */
const COPIES_AT_ONCE = 2;

type FilesReport = Omit<RedactionReport, keyof LedgerReport>;

interface Examined {
  found: Survey;
  report: LedgerReport;
  copyOrder: CopyOrder;
}

/** What `redact` would do. */
export async function previewRedaction(caller: Caller, request: Request): Promise<RedactionReport> {
  const { report, copyOrder } = await caller.store.read((db) => examine(caller, db, request));
  const { saved } = await savedFilesFor(caller, request);
  return withoutTheText(
    { ...report, ...(await examineFiles(caller, copyOrder, saved)) },
    copyOrder,
  );
}

/**
 * The ledger's tables in one transaction, then its bytes, the journals, its copies and saved files. Each step
 * looks afresh at what is left, so the same request finishes a redaction that was cut short. It can
 * be stopped only until that transaction commits.
 *
 * @param purgeOthers For the copies that a higher feature keeps.
 */
export async function redact(
  caller: Caller,
  request: Request,
  reason: string,
  purgeOthers: () => Promise<void>,
): Promise<RedactionReport> {
  const { project, store, origin } = caller;
  const { saved, mask } = await savedFilesFor(caller, request);

  const { found, report, copyOrder } = await store.write(origin, async (tx) => {
    const examined = await examine(caller, tx.db, request);
    await tx.pace?.step('Removing the text');
    await scrub(tx, examined.found, reason);
    return examined;
  });
  store.pace?.mustFinish();

  let files: FilesReport;
  try {
    await markRedaction(project, [...found.phrases, ...found.digests]);
    await store.pace?.step('Purging the ledger’s file');
    await purgeDeleted(store.file);
    await forgetLocalSalt(project);
    await store.pace?.step('Purging the spare log');
    await redactSpare(project);
    await maskJournals(project, copyOrder.mask);

    const unfinished = await removeUnfinishedCopies(project);
    files = await examineFiles(caller, copyOrder, saved);
    files.removedCopies = [...new Set([...unfinished, ...files.removedCopies])];
  } catch (error) {
    throw leftUnfinished(error, copyOrder);
  }

  const scrubOthers = (): Promise<void> =>
    scrubSavedFiles(caller, saved, mask).finally(purgeOthers);
  await treatCopies(caller, files, copyOrder, reason, scrubOthers);
  return withoutTheText({ ...report, ...files }, copyOrder);
}

function leftUnfinished(error: unknown, { mask }: CopyOrder): LedgerError {
  const explained = explanationOf(error);
  const cause = messageOf(explained ?? error);
  return new LedgerError(
    explained?.code ?? 'storage_failed',
    mask(`The text has left the ledger’s tables, but its copies have not been scrubbed. ${cause}`),
    mask(`${explained?.fix ?? 'Put that right.'} The same redaction finishes the work.`),
  );
}

/** Only words that were named. The lines of a text that goes whole may be the person's own code. */
async function savedFilesFor(
  caller: Caller,
  request: Request,
): Promise<{ saved: SavedFiles; mask: Mask }> {
  await caller.store.pace?.step('Searching saved files');
  const { phrases } = await caller.store.read(async (db) => {
    const order = await orderFor(db, request);
    await requireNoJob(caller, db);
    return order;
  });
  const mask = maskOfFiles(phrases);
  return { saved: phrases.length > 0 ? await findSavedFiles(caller, mask) : NO_SAVED_FILES, mask };
}

async function examine(caller: Caller, db: Db, request: Request): Promise<Examined> {
  const order = await orderFor(db, request);
  await requireNoJob(caller, db);

  await caller.store.pace?.step('Searching the ledger');
  const found = await survey(db, order);
  await requireIntact(caller.project, db, found.changes);

  const report = await reportOn(db, order, found);
  report.localValues += await countInJournals(caller.project, found.mask);

  const targets = [...(await redactedSoFar(db)), ...found.changes];
  return { found, report, copyOrder: { phrases: order.phrases, targets, mask: found.mask } };
}

/** Any job may have the text in a prompt or in its output, and would store it when it ends. */
async function requireNoJob({ project }: Caller, db: Db): Promise<void> {
  for (const lease of await db.lease.findMany()) {
    if (!(await isAlive(lease))) continue;
    throw new LedgerError(
      'busy',
      `Job ${lease.jobUid} is under way, and could write the text back.`,
      `Nothing was changed. Wait for it, or stop it: ${shownCommand(project, 'cancel', lease.jobUid)}`,
    );
  }
}

async function examineFiles(
  { project, store }: Caller,
  order: CopyOrder,
  saved: SavedFiles,
): Promise<FilesReport> {
  const { copies, unfinished, checkpoints, others } = await ownFiles(project);
  const staying =
    saved === NO_SAVED_FILES
      ? checkpoints
      : checkpoints.filter((file) => path.dirname(file) !== storeOf(project).blobs);
  const report: FilesReport = {
    scrubbedCopies: [],
    removedCopies: unfinished,
    savedFiles: saved.blobs.length + saved.kept.length,
    privateCopies: saved.privateCopies.map(({ tree }) => tree),
    checkpointFiles: (await thoseHolding(staying, order.mask)).length,
    otherFiles: await thoseHolding(others, order.mask),
    leftFolders: await leftFoldersHolding(project, order.mask),
  };

  for (const [done, file] of copies.entries()) {
    await store.pace?.step('Searching the backups', done, copies.length);
    const treatment = await treatmentOf(file, order);
    if (treatment === 'scrub') report.scrubbedCopies.push(file);
    if (treatment === 'remove') report.removedCopies.push(file);
    if (treatment === 'beyondReach') report.otherFiles.push(file);
  }
  return report;
}

/** One copy that cannot be changed does not keep the text in the others. */
async function treatCopies(
  caller: Caller,
  { scrubbedCopies, removedCopies }: FilesReport,
  order: CopyOrder,
  reason: string,
  scrubSaved: () => Promise<void>,
): Promise<void> {
  const failures: string[] = [];
  const noting = (file: string) => (error: unknown) => {
    // Rotation may have removed it meanwhile.
    if (existsSync(file)) failures.push(`${file} (${messageOf(error)})`);
  };

  for (const file of removedCopies) await removeCopy(file).catch(noting(file));
  await new PQueue({ concurrency: COPIES_AT_ONCE }).addAll(
    scrubbedCopies.map((file, done) => async () => {
      await caller.store.pace?.step('Scrubbing the backups', done, scrubbedCopies.length);
      await scrubCopy(caller, file, order, reason).catch(noting(file));
    }),
  );
  await scrubSaved().catch((error: unknown) => failures.push(`saved files (${messageOf(error)})`));
  if (failures.length === 0) return;

  throw new LedgerError(
    'storage_failed',
    order.mask(`The text has left the ledger, but not these copies: ${failures.join(', ')}.`),
    'Make them writable, or delete them, and run the same command again.',
  );
}

/** Even a folder's name may be what is redacted. */
function withoutTheText(report: RedactionReport, { mask }: CopyOrder): RedactionReport {
  return {
    ...report,
    scrubbedCopies: report.scrubbedCopies.map(mask),
    removedCopies: report.removedCopies.map(mask),
    privateCopies: report.privateCopies.map(mask),
    otherFiles: report.otherFiles.map(mask),
    leftFolders: report.leftFolders.map(mask),
  };
}
