import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { flagWords } from '../flags';
import { descriptorFor } from '../tools';

export function isPlainFolder(folder: string): boolean {
  if (existsSync(path.join(folder, '.git'))) return false;

  const parent = path.dirname(folder);
  return parent === folder || isPlainFolder(parent);
}

/** The approval names one folder, so it lapses when the working directory changes. */
export function plainFolderApproved(settings: Settings): boolean {
  return settings.codex_plain_folder === settings.workdir;
}

export function needsGitRepository(argv: readonly string[]): boolean {
  return descriptorFor(argv)?.outsideGit?.refuses(argv) ?? false;
}

/** What an analysis or a review needs in order to run outside git, where nothing can be undone. */
export function plainFolderArguments(settings: Settings, argv: readonly string[]): string[] {
  if (!plainFolderApproved(settings) || !needsGitRepository(argv)) return [];
  return descriptorFor(argv)?.outsideGit?.readArguments(argv) ?? [];
}

/** The approval is for one folder, so a preset may not take the tool to another. */
export function requireSameFolder(
  settings: Settings,
  argv: readonly string[],
  preset: { key: string | null; args: string[] },
): void {
  const flag = descriptorFor(argv)?.outsideGit?.changesFolder;
  if (!plainFolderApproved(settings) || !flag) return;
  if (!flagWords(preset.args).some((word) => flag.test(word))) return;

  throw new LedgerError(
    'invalid_input',
    `The preset ${preset.key} changes directory, but plain-folder mode is approved only for ${settings.workdir}.`,
    'Choose another model, or save the preset without -C and --cd.',
  );
}
