import path from 'node:path';
import { conditionOf } from '@/server/backups/condition';
import { projectAt, type Project } from '@/server/config/project';
import { openProjectLedger } from '@/server/project-ledger';
import { withTempFolder } from '@/server/temp-folder';
import type { YesOption } from '../arguments';
import { inSession, resolveTypedPath } from '../context';
import { printError } from '../output';
import { askPerson, requirePerson } from '../person';
import { atTerminal } from '../questions';
import { importerFor, type Importer } from './importers';

export interface ImportOptions extends YesOption {
  dryRun?: boolean;
  json?: boolean;
  slug?: string;
}

export async function importFrom(
  project: Project,
  typed: string,
  options: ImportOptions,
): Promise<void> {
  const importer = importerFor(resolveTypedPath(typed), options.slug);
  if (options.dryRun) return preview(project, importer, options.json);

  await inSession(project, async (session) => {
    requirePerson(session, options);
    if (atTerminal() && !options.yes) await preview(project, importer);
    const api = await askPerson(
      session,
      options,
      `Import this into the ledger of ${project.name}?`,
    );

    if (isNew(project))
      await (await openProjectLedger(project, { onBackupError: printError })).close();
    await importer.run(session, api, options.json);
  });
}

/** Keeps nothing, so it needs no key. A project without a ledger does not get one. */
async function preview(project: Project, importer: Importer, json?: boolean): Promise<void> {
  if (!isNew(project)) return rehearse(project, importer, json);

  return withTempFolder('preview', async (folder) => {
    const env = { ...process.env, DLG_CONFIG: path.join(folder, 'config.json') };
    await rehearse(projectAt(folder, env), importer, json);
  });
}

async function rehearse(project: Project, importer: Importer, json?: boolean): Promise<void> {
  const ledger = await openProjectLedger(project, { onBackupError: printError });
  const origin = { actor: 'user', authority: 'person', channel: 'cli' } as const;
  try {
    await importer.rehearse({ project, store: ledger.store, origin }, json);
  } finally {
    await ledger.close();
  }
}

function isNew(project: Project): boolean {
  return conditionOf(project, { thorough: false }).kind === 'new';
}
