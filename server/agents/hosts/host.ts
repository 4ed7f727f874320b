import type { Finding } from '@/server/config/diagnose';

export const PLUGIN = 'dlg';
export const MARKETPLACE = 'decision-ledger';
export const PLUGIN_ID = `${PLUGIN}@${MARKETPLACE}`;

/** One run of the CLI's own plugin command. */
export interface Step {
  args: string[];
  env?: Record<string, string>;
  /** It removes something, and fails if that is not there. */
  removes?: boolean;
}

/** Why installed hooks would not run. */
export type Obstacle = Required<Pick<Finding, 'detail' | 'fix'>>;

/** An agent's CLI, as something that takes our plugin. */
export interface Host {
  /** What its folder holds, by path. All of it starts `dlg` through `launcher`. */
  files: (launcher: string) => Record<string, string>;
  install: (folder: string) => Step[];
  uninstall: Step[];
  /** Null if it does not have the plugin. */
  findInstalled: () => Promise<Installed | null>;
}

interface Installed {
  /** For a session that is started in `cwd`. */
  obstacle: (cwd: string) => Promise<Obstacle | null> | Obstacle | null;
}
