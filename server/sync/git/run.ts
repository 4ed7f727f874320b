import { Readable } from 'node:stream';
import { execa, execaSync } from 'execa';
import { eventLineTooLong, limits } from '@/server/limits';
import { linesIn } from '@/server/lines';

const TIMEOUT_MS = 10 * 60_000;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** As in a hook, these would point git at another repository. The key is none of its business. */
const WITHHELD =
  /^(DLG_KEY|GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|NAMESPACE|CONFIG|\w*OBJECT_DIRECTOR\w+|QUARANTINE_PATH|SHALLOW_FILE|GRAFT_FILE|TRACE\w*|CURL_VERBOSE))$/;

export type Setting = readonly [key: string, value: string];

/** Where git runs, and the settings that it gets on top of its own. */
export interface GitPlace {
  cwd: string;
  gitDir?: string;
  settings?: Setting[];
  /** Ends git, when whoever asked for it has gone. */
  signal?: AbortSignal;
}

export interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
  /** Set when git could not say what went wrong itself. */
  trouble?: 'missing' | 'timedOut';
}

/** Without a terminal, so that neither git nor ssh can wait for an answer. */
export async function runGit(
  place: GitPlace,
  args: string[],
  { input = [], timeoutMs = TIMEOUT_MS }: { input?: Iterable<string>; timeoutMs?: number } = {},
): Promise<GitResult> {
  place.signal?.throwIfAborted();
  const options = { ...optionsAt(place), input: Readable.from(input, { objectMode: false }) };
  const git = execa('git', args, { ...options, detached: true, reject: false });

  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    endGroup(git.pid, 'SIGKILL');
  }, timeoutMs);
  const release = endWithThisProcess(git.pid);
  const abort = (): void => endGroup(git.pid, 'SIGTERM');
  place.signal?.addEventListener('abort', abort);
  const { failed, stdout, stderr, code, shortMessage } = await git;
  clearTimeout(timer);
  release();
  place.signal?.removeEventListener('abort', abort);
  if (failed) place.signal?.throwIfAborted();

  const trouble = timedOut ? 'timedOut' : code === 'ENOENT' ? 'missing' : undefined;
  return { ok: !failed, stdout, stderr: stderr || (shortMessage ?? ''), trouble };
}

/** What git printed, or null if it failed. */
export async function askGit(place: GitPlace, ...args: string[]): Promise<string | null> {
  const { ok, stdout } = await runGit(place, args);
  return ok ? stdout : null;
}

/** For a local command whose output may not fit in memory. */
export async function* linesOfGit(
  place: GitPlace,
  args: string[],
  input: string,
): AsyncGenerator<string> {
  const git = execa('git', args, { ...optionsAt(place), input, buffer: false, stderr: 'ignore' });
  const ended = git.catch((error: unknown) => error);

  try {
    const tooLong = (): Error => eventLineTooLong('A line of its files');
    for await (const line of linesIn(git.readable(), limits.eventLineBytes, tooLong)) {
      yield line.toString().trim();
    }
  } finally {
    git.kill();
    await ended;
  }
}

/** Ctrl-C does not reach a detached git, which would go on to publish. Returns how to let go. */
function endWithThisProcess(pid: number | undefined): () => void {
  const stop = (signal: NodeJS.Signals): void => {
    release();
    // Not SIGKILL, so that git removes its lock files.
    endGroup(pid, 'SIGTERM');
    // Listening has taken the place of the signal's own effect.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  const release = (): void => STOP_SIGNALS.forEach((signal) => process.off(signal, stop));

  // First, so that a listener for one time only is still there to be counted.
  for (const signal of STOP_SIGNALS) process.prependListener(signal, stop);
  return release;
}

/** The whole group, because ssh or a credential helper would outlive git and hold its pipes. */
function endGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    // Windows has no groups. At once, because this process may be about to end.
    if (process.platform === 'win32') execaSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, signal);
  } catch {
    // It has just ended by itself.
  }
}

/** Settings go by the environment, which keeps an address out of the list of processes. */
function optionsAt({ cwd, gitDir, settings = [] }: GitPlace): {
  cwd: string;
  env: NodeJS.ProcessEnv;
  extendEnv: false;
} {
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.test(name));
  const given = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const added = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${given + index}`, key],
    [`GIT_CONFIG_VALUE_${given + index}`, value],
  ]);

  const env = {
    ...(Object.fromEntries([...inherited, ...added]) as NodeJS.ProcessEnv),
    GIT_CONFIG_COUNT: String(given + settings.length),
    GIT_DIR: gitDir,
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    SSH_ASKPASS_REQUIRE: 'never',
    LANGUAGE: 'en',
  };
  return { cwd, env, extendEnv: false };
}
