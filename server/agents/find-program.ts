import { existsSync } from 'node:fs';
import path from 'node:path';
import which from 'which';

/** Where a program is looked for when there is no PATH. */
const DEFAULT_PATH = '/usr/bin:/bin';

/** Why the system would not start a program from `workdir`, as its error code. Null if it would. */
export function whyUnstartable(
  program: string,
  workdir: string,
  searchPath = DEFAULT_PATH,
): 'ENOENT' | 'EACCES' | null {
  const folders = program.includes('/') ? [''] : searchPath.split(path.delimiter);
  const files = program ? folders.map((folder) => path.resolve(workdir, folder, program)) : [];

  if (files.some((file) => which.sync(file, { nothrow: true }))) return null;
  return files.some((file) => existsSync(file)) ? 'EACCES' : 'ENOENT';
}

/** A command that starts the same program from any folder as it does from `workdir`. */
export function anchored([program = '', ...args]: readonly string[], workdir: string): string[] {
  return [path.basename(program) === program ? program : path.resolve(workdir, program), ...args];
}
