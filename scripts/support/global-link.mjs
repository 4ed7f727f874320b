import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import { root } from './paths.mjs';

/**
 * For `npm install --global GIT_URL`, npm 10 and 11 prepare a temporary clone with `--global` still
 * set. That puts a link to the clone where the package is about to be unpacked, and the clone is
 * then deleted. The empty folder that was there is put back.
 */
export function undoLinkToTemporaryClone() {
  const prefix = process.env.npm_config_global_prefix ?? process.env.npm_config_prefix;
  if (!prefix || !/[\\/]_cacache[\\/]tmp[\\/]git-clone/.test(root)) return;

  const lib = process.platform === 'win32' ? prefix : path.join(prefix, 'lib');
  const place = path.join(lib, 'node_modules', 'decision-ledger');
  const isLink = existsSync(place) && lstatSync(place).isSymbolicLink();
  if (!isLink || realpathSync(place) !== realpathSync(root)) return;

  unlinkSync(place);
  mkdirSync(place);
}
