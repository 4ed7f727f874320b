import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { withFileLock } from '@/server/store/file-lock';
import { settingsAt, valuesOf, type Checkout } from './checkout';
import { gitFailure, OtherObjectFormat } from './failures';
import { askGit, runGit, type GitPlace, type Setting } from './run';

/** The project's settings that say how a remote is reached. */
const TRANSPORT = /^(credential|http|url|ssh|protocol)\.|^core\.(sshcommand|askpass|gitproxy)$/;

/** In place of whatever the user has set for repositories of code. */
const OWN_SETTINGS: Setting[] = [
  ['core.hooksPath', '/dev/null'],
  ['core.logAllRefUpdates', 'false'],
  ['core.fsmonitor', ''],
  ['gc.autoDetach', 'false'],
  ['maintenance.auto', 'false'],
  ['push.gpgSign', 'false'],
  ['push.pushOption', ''],
];

/** A bare repository of our own, so that no push from the project's can carry the ledger along. */
export interface Cache extends GitPlace {
  settings: Setting[];
  /** It holds a history that has been replaced, so it is removed after this use. */
  isSpoilt: boolean;
}

export function syncFolderOf(project: Project): string {
  return path.join(project.trustFolder, 'sync');
}

/**
 * One use at a time. The cache is only ever a copy, so after a crash it is made anew. So it is for
 * a remote with the other object format, which an empty one tells only by refusing a push.
 */
export async function withCache<T>(
  project: Project,
  checkout: Checkout,
  work: (cache: Cache) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { gitDir, trusted } = pathsOf(project);
  const place = { cwd: checkout.top, gitDir };

  async function use(): Promise<T> {
    await rm(trusted, { force: true });

    const settings = [...(await projectsOwn(checkout, place)), ...OWN_SETTINGS];
    const cache = { ...place, settings, isSpoilt: false };
    try {
      return await work(cache);
    } finally {
      await (cache.isSpoilt ? remove(gitDir) : writeFile(trusted, ''));
    }
  }

  return whileLocked(
    project,
    async () => {
      if (!existsSync(trusted))
        await create(place, valuesOf(checkout, 'extensions.objectformat').at(-1) ?? 'sha1');

      const format = await askGit(place, 'rev-parse', '--show-object-format');
      return use().catch(async (error: unknown) => {
        if (!(error instanceof OtherObjectFormat)) throw error;
        await create(place, format === 'sha1' ? 'sha256' : 'sha1');
        return use();
      });
    },
    signal,
  );
}

/** For after a redaction. The next sync fetches what it needs again. */
export async function purgeCache(project: Project): Promise<void> {
  const { gitDir } = pathsOf(project);
  if (existsSync(gitDir)) await whileLocked(project, () => remove(gitDir));
}

function pathsOf(project: Project): { gitDir: string; trusted: string } {
  const gitDir = path.join(syncFolderOf(project), 'cache.git');
  return { gitDir, trusted: path.join(gitDir, 'left-in-order') };
}

async function whileLocked<T>(
  project: Project,
  work: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const folder = syncFolderOf(project);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return withFileLock(path.join(folder, 'lock'), 'push or sync', work, { signal });
}

async function create(place: GitPlace & { gitDir: string }, format: string): Promise<void> {
  await remove(place.gitDir);

  const args = ['init', '--quiet', '--bare', '--template=', `--object-format=${format}`];
  const result = await runGit(place, args);
  if (!result.ok) throw gitFailure(`create ${place.gitDir}`, result);
}

function remove(gitDir: string): Promise<void> {
  return rm(gitDir, { recursive: true, force: true, maxRetries: 3 });
}

/** The cache reads the user's settings itself, and some would count twice if they were repeated. */
async function projectsOwn({ settings }: Checkout, cache: GitPlace): Promise<Setting[]> {
  const known = (await settingsAt(cache)).map((setting) => setting.join('\n'));

  return settings.filter((setting) => {
    const index = known.indexOf(setting.join('\n'));
    if (index >= 0) known.splice(index, 1);
    return index < 0 && TRANSPORT.test(setting[0]);
  });
}
