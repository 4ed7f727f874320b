import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '@/server/config/settings';
import { hasFlag } from '../flags';
import { toolOf } from '../tools';

export function isPlainFolder(folder: string): boolean {
  if (existsSync(path.join(folder, '.git'))) return false;

  const parent = path.dirname(folder);
  return parent === folder || isPlainFolder(parent);
}

/** The approval names one folder, so it lapses when the working directory changes. */
export function plainFolderApproved(settings: Settings): boolean {
  return settings.codex_plain_folder === settings.workdir;
}

/** Codex refuses a folder outside git, unless it is told not to check. */
export function needsGitRepository(argv: readonly string[]): boolean {
  const isExec = argv.includes('exec') || argv.includes('e');
  return toolOf(argv) === 'codex' && isExec && !hasFlag(argv, '--skip-git-repo-check');
}

/** What an analysis or a review needs in order to run outside git, where nothing can be undone. */
export function plainFolderArguments(settings: Settings, argv: readonly string[]): string[] {
  if (!plainFolderApproved(settings) || !needsGitRepository(argv)) return [];

  const sandbox = hasFlag(argv, '--sandbox', '-s') ? [] : ['--sandbox', 'read-only'];
  return ['--skip-git-repo-check', ...sandbox];
}
