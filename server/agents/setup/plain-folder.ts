import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { flagWords, hasFlag } from '../flags';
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
  const isExec = hasFlag(argv, 'exec', 'e');
  return toolOf(argv) === 'codex' && isExec && !hasFlag(argv, '--skip-git-repo-check');
}

/** What an analysis or a review needs in order to run outside git, where nothing can be undone. */
export function plainFolderArguments(settings: Settings, argv: readonly string[]): string[] {
  if (!plainFolderApproved(settings) || !needsGitRepository(argv)) return [];

  const sandbox = hasFlag(argv, '--sandbox', '-s') ? [] : ['--sandbox', 'read-only'];
  return ['--skip-git-repo-check', ...sandbox];
}

/** The approval is for one folder, so a preset may not take Codex to another. */
export function requireSameFolder(
  settings: Settings,
  argv: readonly string[],
  preset: { key: string | null; args: string[] },
): void {
  if (!plainFolderApproved(settings) || toolOf(argv) !== 'codex') return;
  if (!flagWords(preset.args).some((word) => /^(-C|--cd(=|$))/.test(word))) return;

  throw new LedgerError(
    'invalid_input',
    `The preset ${preset.key} changes directory, but plain-folder mode is approved only for ${settings.workdir}.`,
    'Choose another model, or save the preset without -C and --cd.',
  );
}
