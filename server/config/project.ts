import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { locationsIn, type KnownLocation } from './locations';
import type { FolderMove } from './moves';
import { findTrustFolder } from './trust-folder';

export const LEDGER_FOLDER = '.decision-ledger';

/** Whether a folder of this name is git's or dlg's own. */
export function isPrivateName(name: string): boolean {
  return ['.git', LEDGER_FOLDER].includes(name.toLowerCase());
}

/** Where everything that belongs to one project lives. */
export interface Project {
  name: string;
  root: string;
  /** The project's folder in the worktree that the caller is in. Mostly that is `root`. */
  tree: string;
  ledgerFolder: string;
  ledgerFile: string;
  globalConfigFile: string;
  /**
   * Outside the project, so that neither a copied ledger nor an agent that edits the project
   * can grant itself trust. Holds settings, key hashes, checkpoints and backups.
   */
  trustFolder: string;
  /** Oldest first. Paths that were written down before a move have to follow it. */
  moves: FolderMove[];
  /** Holds the private copies of all projects, which can be large. */
  copiesFolder: string;
}

type Environment = Record<string, string | undefined>;

export function projectAt(
  folder: string,
  env: Environment = process.env,
  known = knownLocations(env),
): Project {
  // Only the native one gives the disk's own spelling, where case does not count.
  const root = realpathSync.native(folder);
  const name = path.basename(root) || root;
  const ledgerFolder = path.join(root, LEDGER_FOLDER);
  const ledgerFile = path.join(ledgerFolder, 'ledger.sqlite');
  const globalConfigFile = globalConfigFileOf(env);
  const named = path.join(trustFoldersOf(env), nameForFolder(root));

  return {
    name,
    root,
    tree: root,
    ledgerFolder,
    ledgerFile,
    globalConfigFile,
    ...findTrustFolder({ root, ledgerFile }, named, known),
    copiesFolder: copiesFolderOf(env),
  };
}

/** Reads them when first asked, and once, for whoever looks at several folders. */
export function knownLocations(env: Environment = process.env): () => KnownLocation[] {
  let all: KnownLocation[] | undefined;
  return () => (all ??= locationsIn(trustFoldersOf(env)));
}

function trustFoldersOf(env: Environment): string {
  return path.join(path.dirname(globalConfigFileOf(env)), 'projects');
}

/** A name that tells which folder is meant, and that no other folder has. */
export function nameForFolder(folder: string): string {
  const name = path.basename(folder) || folder;
  const digest = createHash('sha256').update(folder).digest('hex').slice(0, 16);
  return `${name.replaceAll(/[^\w.-]/g, '_').slice(0, 40)}-${digest}`;
}

export function copiesFolderOf(env: Environment = process.env): string {
  const data = env.XDG_DATA_HOME || path.join(homedir(), '.local', 'share');
  const own = env.DLG_CONFIG ? path.dirname(env.DLG_CONFIG) : path.join(data, 'dlg');
  return path.resolve(own, 'copies');
}

export function globalConfigFileOf(env: Environment = process.env): string {
  return path.resolve(env.DLG_CONFIG || path.join(homedir(), '.config', 'dlg', 'config.json'));
}
