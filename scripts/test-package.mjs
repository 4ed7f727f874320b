import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { requireChromium } from './steps/browser.mjs';
import { buildProduct } from './steps/product.mjs';
import { installToolchains } from './steps/toolchains.mjs';
import { inRoot } from './support/paths.mjs';
import { npm, run, tool } from './support/run.mjs';
import { runScript } from './support/script.mjs';

runScript(async () => {
  await buildProduct([]);
  await requireChromium();
  await installToolchains();

  run([...tool('@playwright/test', 'playwright'), 'test', '--config', 'e2e/package'], {
    name: 'Testing the installed package',
    env: { DLG_TARBALL: pack() },
  });
});

function pack() {
  const folder = inRoot('.cache', 'package');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  run([...npm(), 'pack', '--pack-destination', folder], { name: 'Packing', quiet: true });
  return path.join(folder, readdirSync(folder)[0]);
}
