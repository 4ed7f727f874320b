import { pathToFileURL } from 'node:url';
import { buildProduct } from './steps/product.mjs';
import { builtCli } from './support/paths.mjs';
import { runScript } from './support/script.mjs';

runScript(async () => {
  await buildProduct();

  // This process becomes `dlg demo`, so that signals and the exit status need no forwarding.
  process.argv.splice(1, 1, builtCli, 'demo');
  await import(pathToFileURL(builtCli).href);
});
