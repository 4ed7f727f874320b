import { requireChromium } from './steps/browser.mjs';
import { buildProduct } from './steps/product.mjs';
import { run, runSideBySide, tool } from './support/run.mjs';
import { runScript } from './support/script.mjs';

function check(name, commandLine) {
  console.log(`${name}…`);
  run(commandLine, { name });
}

runScript(async () => {
  // Before the checks, which read the types that Next writes while it builds.
  await buildProduct(['server', 'web', 'types']);
  await requireChromium();

  await runSideBySide({
    ESLint: [...tool('eslint'), '--max-warnings=0', '.'],
    Prettier: [...tool('prettier'), '--check', '.'],
    'The type checker': [...tool('typescript', 'tsc'), '--noEmit'],
    Knip: [...tool('knip'), '--no-progress'],
  });
  check('Vitest', [...tool('vitest'), 'run']);
  check('The stress run', [...tool('tsx'), 'stress/main.ts', '--short', '--seed', '1']);
  check('Playwright', [...tool('@playwright/test', 'playwright'), 'test']);
});
