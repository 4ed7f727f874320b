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
  const config = DLG_CONFIG && configFile;
  const words = [...launcher(), ...(project ? ['--dir', project.root] : []), ...args];

  // Git Bash sets MSYSTEM. Any other terminal on Windows is taken for its default, PowerShell.
  if (process.platform === 'win32' && !process.env.MSYSTEM) return forPowerShell(words, config);
  return (config ? `DLG_CONFIG=${quote(config)} ` : '') + joinWords(words);
}

function forPowerShell(words: string[], config?: string): string {
  // It takes typographic quotes for plain ones.
  const quoted = (word: string): string => `'${word.replaceAll(/['‘’‚‛]/g, '$&$&')}'`;
  const isBare = (word: string): boolean => /^(--[a-z][a-z-]*|[a-z][\w-]*|\d+)$/i.test(word);

  const environment = config ? `$env:DLG_CONFIG=${quoted(config)}; ` : '';
  const call = words[0] === 'dlg' ? '' : '& ';
  return environment + call + words.map((word) => (isBare(word) ? word : quoted(word))).join(' ');
}

function launcher(): string[] {
  const script = process.argv[1];
  if (!script || !existsSync(script)) return ['dlg'];

  const entry = realpathSync(script);
  const onPath = which.sync('dlg', { nothrow: true });
  return onPath && realpathSync(onPath) === entry ? ['dlg'] : [process.execPath, entry];
}
