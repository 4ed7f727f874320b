import { existsSync } from 'node:fs';
import { requireChromium } from './steps/browser.mjs';
import { buildProduct } from './steps/product.mjs';
import { inRoot } from './support/paths.mjs';
import { run, runSideBySide, tool } from './support/run.mjs';
import { runScript, ScriptError } from './support/script.mjs';
import { changedFiles, filesUnder, testsTouchedBy } from './support/touched.mjs';

/** Nearly every test imports the whole server. This many files take about half a minute. */
const MOST_TEST_FILES = 8;

const exists = (file) => existsSync(inRoot(file));
const isTest = (file) => /\.(test|spec)\.tsx?$/.test(file) && !file.startsWith('e2e/agents/');
const needsBuild = (test) => test.startsWith('e2e/');

runScript(async () => {
  const paths = process.argv.slice(2);
  const unknown = paths.find((each) => filesUnder([each]).length === 0);
  if (unknown) throw new ScriptError(`There is no file at ${unknown}.`, 'Name files or folders.');

  await buildProduct([]);
  const changed = paths.length > 0 ? filesUnder(paths) : changedFiles();
  const files = changed.filter(exists);
  console.log(`Files to check: ${files.length}`);

  const eslint = [...tool('eslint'), '--max-warnings=0', '--no-warn-ignored'];
  const code = files.filter((file) => /\.([cm]?[jt]s|tsx)$/.test(file));
  await runSideBySide({
    'The type checker': [...tool('typescript', 'tsc'), '--noEmit'],
    ...(code.length > 0 && { ESLint: [...eslint, ...code] }),
    ...(files.length > 0 && { Prettier: [...tool('prettier'), '--check', '-u', ...files] }),
  });

  // The tests of the built product import little of it, so they run only if they have changed.
  const unitTests = filesUnder([]).filter((file) => isTest(file) && !needsBuild(file));
  const touched = [
    ...(await testsTouchedBy(changed, unitTests.filter(exists))),
    ...files.filter((file) => isTest(file) && needsBuild(file)),
  ];
  const own = touched.filter((test) => files.includes(test));
  const nearest = [...new Set([...own, ...touched])];
  const left = nearest.splice(Math.max(MOST_TEST_FILES, paths.length > 0 ? own.length : 0));
  await runTests(nearest);

  console.log(
    `Passed, with ${nearest.length} of the ${touched.length} test files that it touches.`,
  );
  if (left.length > 0) console.log(`The nearest of the others: ${left.slice(0, 5).join(' ')}`);
  console.log('Left to `npm test`: the other tests, those of e2e/ too, knip and the stress run.');
});

async function runTests(files) {
  if (files.some(needsBuild)) await buildProduct(['server', 'web', 'types']);

  const tests = files.filter((file) => file.includes('.test.'));
  if (tests.length > 0) run([...tool('vitest'), 'run', ...tests], { name: 'Vitest' });

  const specs = files.filter((file) => file.includes('.spec.'));
  if (specs.length === 0) return;
  await requireChromium();
  run([...tool('@playwright/test', 'playwright'), 'test', ...specs], { name: 'Playwright' });
}
