import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { digestOf, readIfPresent } from './files.mjs';
import { withLock } from './lock.mjs';
import { inRoot, root } from './paths.mjs';

/** Does `work`, with one line to say so, unless `isDone()`. One process at a time. */
export async function step({ name, title, isDone, work }) {
  if (isDone()) return;

  const lock = inRoot('.cache', 'build', `${name}.lock`);
  const onWait = () => console.log(`${title}: waiting for the process that holds ${lock}`);

  await withLock(lock, onWait, async () => {
    if (isDone()) return;
    console.log(`${title}…`);
    await work();
  });
}

/** A step that is due when `output` is missing, or Node or the content of `sources` has changed. */
export function stampedStep({ name, title, sources, output, work }) {
  const stampFile = inRoot('.cache', 'build', `${name}.stamp`);
  const allSources = [...sources, 'package-lock.json', `scripts/steps/${name}.mjs`];
  const currentStamp = () => `${process.version} ${digestOf(root, allSources)}`;

  return step({
    name,
    title,
    isDone: () => existsSync(output) && readIfPresent(stampFile) === currentStamp(),
    async work() {
      // Taken first, so that an edit made during the work leaves the step due.
      const stamp = currentStamp();
      rmSync(stampFile, { force: true });
      await work();
      writeFileSync(stampFile, stamp);
    },
  });
}
