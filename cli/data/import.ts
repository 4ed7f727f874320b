import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { conditionOf } from '@/server/backups/condition';
import { projectAt, type Project } from '@/server/config/project';
import { importFile } from '@/server/interop/import-file';
import type { ImportReport } from '@/server/interop/report';
import { openProjectLedger } from '@/server/project-ledger';
import type { YesOption } from '../arguments';
import { resolveTypedPath } from '../context';
import { printError } from '../output';
import { askPerson, requirePerson } from '../person';
import { atTerminal } from '../questions';
import { inSession } from '../session';
import { printReport } from './print-report';

export interface ImportOptions extends YesOption {
  dryRun?: boolean;
  json?: boolean;
}

export async function importFrom(
  project: Project,
  typed: string,
  options: ImportOptions,
): Promise<void> {
  const file = resolveTypedPath(typed);
  if (options.dryRun) return printReport(await preview(project, file), options.json);

  await inSession(project, async (session) => {
    requirePerson(session, options);
    if (atTerminal() && !options.yes) printReport(await preview(project, file));
    const api = await askPerson(
      session,
      options,
      `Import this into the ledger of ${project.name}?`,
    );

    if (isNew(project))
      await (await openProjectLedger(project, { onBackupError: printError })).close();
    printReport(await api.data.import.mutate({ file }), options.json);
  });
}

/** Keeps nothing, so it needs no key. A project without a ledger does not get one. */
async function preview(project: Project, file: string): Promise<ImportReport> {
  if (!isNew(project)) return rehearse(project, file);

  const folder = await mkdtemp(path.join(tmpdir(), 'dlg-preview-'));
  try {
    const env = { ...process.env, DLG_CONFIG: path.join(folder, 'config.json') };
    return await rehearse(projectAt(folder, env), file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function rehearse(project: Project, file: string): Promise<ImportReport> {
  const ledger = await openProjectLedger(project, { onBackupError: printError });
  const origin = { actor: 'user', authority: 'person', channel: 'cli' } as const;
  try {
    return await importFile({ store: ledger.store, origin }, { file, dryRun: true });
  } finally {
    await ledger.close();
  }
}

function isNew(project: Project): boolean {
  return conditionOf(project, { thorough: false }).kind === 'new';
}
