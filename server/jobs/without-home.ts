import { homedir } from 'node:os';
import path from 'node:path';

/** A failure's words go into the log, which can be exported. A home folder names its owner. */
export function withoutHome(text: string): string {
  const home = homedir();
  return home.length > 1 ? text.replaceAll(home + path.sep, `~${path.sep}`) : text;
}
