import { writeFiles } from './folders';
import { approvedProblem, git, readyToSend, sendAndWait, type Bench } from './sending';

export const POOL = `import { Queue } from './queue.js';

export class Pool {
  waiting = new Queue();

  acquire(owner) {
    return this.waiting.enqueue(owner);
  }
}
`;

export const WATCH = `export function watchSlot(slot, logger) {
  const started = Date.now();
  const timer = setInterval(() => {
    const elapsed = Date.now() - started;
    logger.warn('A slot is still held', slot.owner, elapsed);
  }, 30_000);
  slot.onRelease(() => clearInterval(timer));
}
`;

/** `src/pool.js` once the decision is built: `WATCH` is on lines 11 to 18. */
export const BUILT_POOL = `${POOL}\n${WATCH}`;

export interface BuiltDecision extends Bench {
  /** Writes files, and commits everything. */
  commit: (files?: Record<string, string>) => void;
}

/** A repository in which #2, "Never force-release a slot", has been built and committed. */
export async function builtDecision(more: Record<string, string> = {}): Promise<BuiltDecision> {
  const built = { 'src/pool.js': BUILT_POOL, ...more };
  const bench = await readyToSend([{ writeFiles: built, answer: 'It warns instead.' }]);
  const commit = (files = {}): void => {
    writeFiles(bench.project.root, files);
    git(bench.project, 'add', '--all');
    git(bench.project, 'commit', '--allow-empty', '-m', 'Change');
  };

  commit({ 'src/pool.js': POOL, '.gitignore': '.decision-ledger\n' });
  const problemId = await approvedProblem(bench.person, 'Never force-release a slot');
  await sendAndWait(bench.person, problemId);
  commit();
  return { ...bench, problemId, commit };
}
