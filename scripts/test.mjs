import { buildProduct } from './steps/product.mjs';
import { run, tool } from './support/run.mjs';
import { runScript } from './support/script.mjs';

function check(name, commandLine) {
  console.log(`${name}…`);
  run(commandLine, { name });
}

runScript(async () => {
  await buildProduct([]);

  // Imported late: it needs the dependencies that were only just installed.
  const { findChromium, installChromium } = await import('./support/chromium.mjs');
  if (!findChromium()) installChromium();

  // Before the checks, which read the types that Next writes while it builds.
  await buildProduct();

  check('ESLint', [...tool('eslint'), '--max-warnings=0', '.']);
  check('Prettier', [...tool('prettier'), '--check', '.']);
  check('The type checker', [...tool('typescript', 'tsc'), '--noEmit']);
  check('Vitest', [...tool('vitest'), 'run']);
  check('Playwright', [...tool('@playwright/test', 'playwright'), 'test']);
});
