import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Fault } from './checks';
import type { Trial } from './trial';

/** By path from the project. Null is a file that is not there. */
export type Files = Record<string, string | null>;

/** Each file of `expected` must be whole: as it is there, or as in `orElse`. */
export function expectFiles(
  { sandbox }: Trial,
  fault: Fault,
  expected: Files,
  orElse: Files = {},
): void {
  const wrong = Object.keys(expected).filter((name) => {
    const file = path.resolve(sandbox.root, name);
    const content = existsSync(file) ? readFileSync(file, 'utf8') : null;
    return content !== expected[name] && content !== orElse[name];
  });
  if (wrong.length > 0) fault(`These are not as they should be: ${wrong.join(', ')}`);
}

/** The project must hold no untracked file but these, so no temporary one either. */
export function expectNoOthers({ sandbox }: Trial, fault: Fault, expected: Files): void {
  const untracked = sandbox.git('ls-files', '--others', ':!.decision-ledger').split('\n');
  const others = untracked.filter((name) => name !== '' && !expected[name]);
  if (others.length > 0) fault(`These were left behind: ${others.join(', ')}`);
}

export function without(files: Files): Files {
  return Object.fromEntries(Object.keys(files).map((name) => [name, null]));
}
