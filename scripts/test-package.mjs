import { requireChromium } from './steps/browser.mjs';
import { buildProduct } from './steps/product.mjs';
import { run, tool } from './support/run.mjs';
import { runScript } from './support/script.mjs';

runScript(async () => {
  await buildProduct([]);
  await requireChromium();

  run([...tool('@playwright/test', 'playwright'), 'test', '--config', 'e2e/package'], {
    name: 'Testing the installed package',
  });
});
