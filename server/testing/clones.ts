import type { Project } from '@/server/config/project';
import type { ExchangeReport } from '@/server/sync/exchange';
import { tempFolder, tempProject } from './folders';
import { gitIn } from './git';
import { testLedger, type TestLedger } from './ledger';
import { SAMPLE_FILES } from './samples';
import { git } from './sending';

export const EMAIL = 'ada@example.com';
export const REF = `refs/dlg/${EMAIL}`;

export function bareRemote(): string {
  const folder = tempFolder();
  gitIn(folder, 'init', '--quiet', '--bare');
  return folder;
}

/** Every object of a repository, reachable or not. */
export function contentsOf(repository: string): string {
  return gitIn(repository, 'cat-file', '--batch-all-objects', '--batch');
}

/** The sample project as a repository whose `origin` is `remote`. */
export function checkoutOf(remote: string, email = EMAIL): Project {
  const project = tempProject(SAMPLE_FILES);
  git(project, 'init', '--quiet', '--initial-branch=main');
  git(project, 'config', 'user.email', email);
  git(project, 'remote', 'add', 'origin', remote);
  return project;
}

export function cloneOf(remote: string, settings: object = {}): Promise<TestLedger> {
  return testLedger(settings, checkoutOf(remote));
}

/** As a person who agrees to whatever notice is shown. */
export async function exchange(
  { person }: TestLedger,
  procedure: 'run' | 'push' | 'replace' = 'run',
  request: { remote?: string; name?: string; asMe?: boolean; discard?: boolean } = {},
): Promise<ExchangeReport> {
  const first = await person.sync[procedure](request);
  if (!first.notice) return first;

  const second = await person.sync[procedure]({ ...request, confirm: first.notice.digest });
  const warnings = [...first.warnings, ...second.warnings];
  return { ...second, warnings, received: first.received + second.received };
}

export async function syncAll(...clones: TestLedger[]): Promise<void> {
  for (const clone of clones) await exchange(clone);
}
