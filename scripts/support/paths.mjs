import path from 'node:path';
import { fileURLToPath } from 'node:url';

// Not `import.meta.dirname`: this file must load on a Node that is too old, to be able to say so.
export const root = fileURLToPath(new URL('../..', import.meta.url));

export function inRoot(...parts) {
  return path.join(root, ...parts);
}

export const builtCli = inRoot('dist', 'dlg.js');
