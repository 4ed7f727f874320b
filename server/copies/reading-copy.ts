import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Agent, RunResult } from '@/server/agents/types';
import { namesIn } from '@/server/checkpoints/tree/look';
import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { realFolder } from '@/server/folders';
import { withFileLock } from '@/server/store/file-lock';
import { readerInCopy } from './agent-in-copy';
import { removeEntry } from './entries';
import { copyOf, type Copy } from './layout';
import { prepareCopy } from './prepare';
import { hiddenFromReader } from './readable';

const PREFIX = 'reading.';

interface Reading {
  signal: AbortSignal;
  onProgress: (line: string) => void;
}

/**
 * Runs an agent that nothing holds read-only in a copy of its own, which goes when it ends. What it
 * says of the copy's paths is then said of the original's, so that its quotes can be checked.
 */
export async function readingInCopy(
  project: Project,
  agent: Agent,
  reading: Reading,
  run: (agent: Agent) => Promise<RunResult>,
): Promise<RunResult> {
  const { of, top } = agent.copy
    ? { of: agent.workdir, top: agent.copy.tree }
    : await copyOf(project, agent.workdir);
  await removeAbandonedReadings(project);

  return holding(project, PREFIX + randomUUID(), undefined, async (home) => {
    const copy: Copy = { of, top, home, tree: path.join(home, 'tree', path.basename(top)) };
    const excludes = readSettings(project).copy_excludes;
    const leavesOut = await hiddenFromReader(top, excludes);
    await prepareCopy(project, copy, { ...reading, excludes, leavesOut });
    return relocated(await run(readerInCopy(agent, copy)), copy);
  });
}

function relocated(result: RunResult, { tree, top }: Copy): RunResult {
  const moved = (text: string): string => text.replaceAll(tree, () => top);
  const { answer, messages, denials, notices, withoutSight, failure } = result;
  return {
    ...result,
    answer: moved(answer),
    messages: messages.map(moved),
    denials: denials.map(moved),
    notices: notices.map(moved),
    withoutSight: withoutSight && moved(withoutSight),
    failure: failure && { ...failure, message: moved(failure.message), fix: moved(failure.fix) },
  };
}

/** The copies of processes that died. One that is in use is locked. */
export async function removeAbandonedReadings(project: Project): Promise<void> {
  const names = namesIn(project.copiesFolder).filter((name) => name.startsWith(PREFIX));
  const nothing = (): Promise<void> => Promise.resolve();
  await Promise.allSettled(
    names.map(async (name) => holding(project, name, AbortSignal.timeout(1), nothing)),
  );
}

/** Holds a copy's home for the time of `work`, and then removes it. */
function holding<T>(
  { copiesFolder }: Project,
  name: string,
  signal: AbortSignal | undefined,
  work: (home: string) => Promise<T>,
): Promise<T> {
  const lock = path.join(copiesFolder, 'locks', name);
  mkdirSync(path.dirname(lock), { recursive: true, mode: 0o700 });
  const home = path.join(realFolder(copiesFolder), name);

  async function workAndRemove(): Promise<T> {
    try {
      return await work(home);
    } finally {
      // A paid answer is not lost for a folder that will not go. The next run tries again.
      await removeEntry(home)
        .then(() => rmSync(lock, { force: true }))
        .catch(() => undefined);
    }
  }
  return withFileLock(lock, 'reading run', workAndRemove, { signal });
}
