import { rmSync } from 'node:fs';
import { buildProduct } from './steps/product.mjs';
import { undoLinkToTemporaryClone } from './support/global-link.mjs';
import { inRoot } from './support/paths.mjs';
import { runScript } from './support/script.mjs';

// npm runs this before packing and when installing from git, where the package needs its build.
// It also runs it after the `npm install` that a build has started itself.
if (!process.env.DLG_INSTALLING) {
  runScript(async () => {
    // A checkout keeps the files of earlier builds for running servers. A package needs none.
    if (['pack', 'publish'].includes(process.env.npm_command)) {
      rmSync(inRoot('dist'), { recursive: true, force: true });
    }
    await buildProduct(['server', 'web', 'types']);
    undoLinkToTemporaryClone();
  });
}
