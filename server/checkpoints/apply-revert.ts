import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { assess, type Assessment } from './revert/assess';
import { saveRescue, stalePreview } from './revert/rescue';
import { RevertWriter, type Outcome } from './revert/writer';
import {
  hasJournals,
  listJournals,
  removeJournal,
  saveJournal,
  type Journal,
} from './storage/journals';
import { asLedgerError, storeOf, type Store } from './storage/layout';
import { withStoreLock } from './storage/lock';

export type RevertResult = Outcome & Omit<Journal, 'workdir'>;

/**
 * Called before the journal is dropped, so that no crash can lose the result: if it throws or the
 * process dies, `resumeReverts` reports the revert again. It must not take a checkpoint, revert or
 * prune, since the store is still locked.
 */
type RecordResult = (result: RevertResult) => void | Promise<void>;

export interface RevertOptions {
  /** Of the plan that the person was shown. */
  digest: string;
  /** Revert although HEAD has moved or there are conflicts, which stay as they are. */
  goOn?: boolean;
  /** Comes back in the result, also from `resumeReverts`. A job id, say. */
  label?: string;
  record?: RecordResult;
}

/**
 * Carries out the plan that `planRevert` showed. Keeping runs out of the folder meanwhile is the
 * caller's job.
 *
 * No file has changed when it throws `stale` (the plan differs now), `refused` (it needs `goOn`)
 * or `busy` (call `resumeReverts` first), or when the restored content does not fit on the disk.
 */
export async function applyRevert(
  project: Project,
  before: string,
  after: string,
  { digest, goOn = false, label, record }: RevertOptions,
): Promise<RevertResult> {
  const store = storeOf(project);
  return withStoreLock(store, 'The revert failed', async () => {
    const assessment = await assess(store, before, after);
    const { workdir } = assessment.earlier;
    requireNoInterruptedRevert(project, workdir);
    if (assessment.digest !== digest) throw stalePreview();
    if (!goOn) requireClearWay(assessment);

    const undo = await saveRescue(store, assessment);
    const journal = { label: label ?? null, workdir, undo, conflicts: assessment.conflicts };
    saveJournal(store, journal);

    const writer = new RevertWriter(store, journal);
    const { errors } = await writer.stage();
    if (errors.length > 0) {
      await writer.abandon();
      removeJournal(store, journal);
      throw asLedgerError(errors[0], 'Nothing was reverted, because a file could not be written');
    }
    return finish(store, journal, writer, record);
  });
}

/**
 * Finishes the reverts whose process died, and returns them. Call it at start-up and before a run
 * or a revert; with none to finish it costs one listing. A revert that is under way in a living
 * process is waited for and not reported.
 */
export async function resumeReverts(
  project: Project,
  { record }: { record?: RecordResult } = {},
): Promise<RevertResult[]> {
  const store = storeOf(project);
  if (!hasJournals(store)) return [];

  return withStoreLock(store, 'An interrupted revert could not be finished', async () => {
    const results: RevertResult[] = [];
    for (const journal of listJournals(store)) {
      const writer = new RevertWriter(store, journal);
      // Some files may be reverted already, so what cannot be staged is reported and the rest done.
      await writer.stage();
      results.push(await finish(store, journal, writer, record));
    }
    return results;
  });
}

async function finish(
  store: Store,
  journal: Journal,
  writer: RevertWriter,
  record?: RecordResult,
): Promise<RevertResult> {
  const { label, conflicts, undo } = journal;
  const result = { label, conflicts, undo, ...(await writer.commit()) };
  await record?.(result);
  removeJournal(store, journal);
  return result;
}

function requireNoInterruptedRevert(project: Project, workdir: string): void {
  if (!listJournals(storeOf(project)).some((journal) => journal.workdir === workdir)) return;
  throw new LedgerError(
    'busy',
    `An earlier revert in ${workdir} was interrupted and has to be finished first.`,
    `It is finished when the server starts: ${shownCommand(project, 'serve')}`,
  );
}

function requireClearWay({ conflicts, headMoved }: Assessment): void {
  const [first, ...more] = conflicts;
  if (first !== undefined) {
    const others = more.length > 0 ? ` and ${more.length} more` : '';
    throw new LedgerError(
      'refused',
      `Nothing was reverted, because ${JSON.stringify(first)}${others} changed afterwards.`,
      'Choose to go on: the rest is reverted, and the conflicts stay as they are.',
    );
  }
  if (headMoved) {
    throw new LedgerError(
      'refused',
      'Nothing was reverted, because the commit or the branch has changed since the checkpoint.',
      'Undo the commits with git, or choose to go on: the files are reverted and the commits stay.',
    );
  }
}
