import { stat } from 'node:fs/promises';
import { findProject } from '@/server/config/locate';
import { runLong } from '@/server/long-work/run';
import { isDecisiontrailStore } from '@/server/transfer/decisiontrail/detect';
import { readOpening } from '@/server/transfer/opening';
import { resolveTypedPath, type CliContext } from '../context';
import type { ImportOptions } from '../data/import';
import { printReport } from '../data/print-report';
import { inThisProcess } from '../in-this-process';
import { following } from '../long-work';
import { printNotice } from '../output';
import { memoryProject } from './memory-project';

/** Outside any project, a decisions.json goes to where the elen tools will look for it. */
export async function suitsUserLedger(context: CliContext, typed: string): Promise<boolean> {
  if (context.namedFolder() || (await findProject(process.cwd()))) return false;

  const file = resolveTypedPath(typed);
  const found = await stat(file).catch(() => null);
  if (!found?.isFile()) return false;

  // An empty file is better refused for being empty than for want of a project's key.
  const opening = await readOpening(file);
  return isDecisiontrailStore(opening) || opening.trim() === '';
}

/** That ledger has no keys, and needs none for this: any agent could write these records there. */
export async function importToUserLedger(
  context: CliContext,
  typed: string,
  { dryRun = false, json }: ImportOptions,
): Promise<void> {
  const project = await memoryProject(context);
  const origin = { actor: 'agent', authority: 'agent', channel: 'cli' } as const;
  await inThisProcess(project, async ({ store }) => {
    const [caller, input] = [
      { project, store, origin },
      { file: resolveTypedPath(typed), dryRun },
    ];
    printReport(
      await following((workId) => runLong(caller, 'importFile', input, { workId })),
      json,
    );
    printNotice(`This folder is in no project, so your own ledger was used: ${project.root}`);
  });
}
