import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildProduct } from './steps/product.mjs';
import { builtCli, inRoot } from './support/paths.mjs';
import { runScript } from './support/script.mjs';

runScript(async () => {
  await buildProduct();
  returnToUsersShell();

  // This process becomes `dlg serve`, so that signals and the exit status need no forwarding.
  process.argv.splice(1, 1, builtCli, 'serve', '--last-project');
  await import(pathToFileURL(builtCli).href);
});

/** Undoes npm's changes: paths start where they were typed, and agents don't find our tools. */
function returnToUsersShell() {
  const { INIT_CWD, PATH = '' } = process.env;
  if (INIT_CWD) process.chdir(INIT_CWD);

  process.env.PATH = PATH.split(path.delimiter)
    .filter((folder) => folder !== inRoot('node_modules', '.bin'))
    .join(path.delimiter);
}
