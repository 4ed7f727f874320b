import { realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { join as joinWords, quote } from 'shlex';
import writeFileAtomic from 'write-file-atomic';
import { globalConfigFileOf } from './project';

interface Launching {
  args?: string[];
  /** It uses the settings that this process does, whatever environment it is started in. */
  withConfig?: boolean;
}

/**
 * Writes a script that runs this very `dlg`, for a program whose PATH may lack it or Node. On
 * Windows that is for Git Bash, and `FILE.cmd` beside it is for PowerShell and cmd.
 */
export async function writeLauncher(
  file: string,
  { args = [], withConfig = false }: Launching,
): Promise<void> {
  const entry = realpathSync(process.argv[1] ?? '.');
  const words = [process.execPath, ...process.execArgv, entry, ...args];
  const config = withConfig && process.env.DLG_CONFIG ? globalConfigFileOf() : null;
  const start = `${config ? `DLG_CONFIG=${quote(config)} ` : ''}exec ${joinWords(words)}`;

  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await writeFileAtomic(file, `#!/bin/sh\n${start} "$@"\n`, { mode: 0o700 });
  if (process.platform === 'win32') await writeFileAtomic(`${file}.cmd`, batchFile(words, config));
}

/** A path on Windows holds no double quote, so only `%` means anything between two. */
function batchFile(words: string[], config: string | null): string {
  const quoted = (word: string): string =>
    `"${word.replaceAll('%', '%%').replace(/\\+$/, '$&$&')}"`;
  const lines = [
    '@echo off',
    'setlocal',
    'chcp 65001 >nul',
    ...(config ? [`set ${quoted(`DLG_CONFIG=${config}`)}`] : []),
    `${words.map(quoted).join(' ')} %*`,
  ];
  return `${lines.join('\r\n')}\r\n`;
}
