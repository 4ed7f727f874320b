import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

export const LEDGER_FOLDER = '.decision-ledger';

/** Where everything that belongs to one project lives. */
export interface Project {
  name: string;
  root: string;
  ledgerFolder: string;
  ledgerFile: string;
  globalConfigFile: string;
  /**
   * Outside the project, so that neither a copied ledger nor an agent that edits the project
   * can grant itself trust. Holds settings, key hashes, checkpoints and backups.
   */
  trustFolder: string;
}

type Environment = Record<string, string | undefined>;

export function projectAt(folder: string, env: Environment = process.env): Project {
  const root = realpathSync(folder);
  const name = path.basename(root) || root;
  const ledgerFolder = path.join(root, LEDGER_FOLDER);
  const globalConfigFile = globalConfigFileOf(env);
  const pathDigest = createHash('sha256').update(root).digest('hex').slice(0, 16);
  const trustName = `${name.replaceAll(/[^\w.-]/g, '_').slice(0, 40)}-${pathDigest}`;

  return {
    name,
    root,
    ledgerFolder,
    ledgerFile: path.join(ledgerFolder, 'ledger.sqlite'),
    globalConfigFile,
    trustFolder: path.join(path.dirname(globalConfigFile), 'projects', trustName),
  };
}

export function globalConfigFileOf(env: Environment = process.env): string {
  return path.resolve(env.DLG_CONFIG || path.join(homedir(), '.config', 'dlg', 'config.json'));
}
