import { existsSync, realpathSync } from 'node:fs';
import { join as joinWords, quote } from 'shlex';
import which from 'which';
import type { Project } from './project';

/**
 * A `dlg` command line that works when pasted into any terminal: from any folder, and whether or
 * not `dlg` is on the PATH. Every message that names a command builds it here.
 */
export function shownCommand(project: Project | null, ...args: string[]): string {
  const { DLG_CONFIG } = process.env;
  const configFile = project?.globalConfigFile ?? DLG_CONFIG;
  const environment = DLG_CONFIG && configFile ? `DLG_CONFIG=${quote(configFile)} ` : '';
  const target = project ? ['--dir', project.root] : [];
  return environment + joinWords([...launcher(), ...target, ...args]);
}

function launcher(): string[] {
  const script = process.argv[1];
  if (!script || !existsSync(script)) return ['dlg'];

  const entry = realpathSync(script);
  const onPath = which.sync('dlg', { nothrow: true });
  return onPath && realpathSync(onPath) === entry ? ['dlg'] : [process.execPath, entry];
}
