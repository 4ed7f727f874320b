import type { Writable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { markedRun } from '@/server/config/run-mark';
import { isFolder } from '@/server/folders';
import { limits } from '@/server/limits';
import { afterAwake } from './awake-timer';
import { whyUnstartable } from './find-program';
import {
  endGroup,
  endTagged,
  HAS_PROCESS_GROUPS,
  identifyProcess,
  runTagOf,
  SUPERVISED_VARIABLE,
} from './processes';
import type { ProcessIdentity } from './types';

export interface Supervision {
  /** Its uid on record, which gives its tag to whoever must end it after a crash. */
  uid?: string;
  workdir: string;
  env?: Record<string, string>;
  onlyReads?: boolean;
  timeoutMs: number;
  signal: AbortSignal;
  /** Written to stdin once `onSpawn` has resolved. After a text, stdin is closed. */
  input: string | ((stdin: Writable) => void);
  /** Asks a program that is about to be stopped to finish. It is waited for only briefly. */
  windDown?: () => Promise<void>;
  onSpawn: (process: ProcessIdentity) => Promise<void>;
  onStdout: (text: string) => void;
  onStderr: (text: string) => void;
}

type Ending =
  | 'exited'
  | 'aborted'
  | 'timedOut'
  | 'tooMuchOutput'
  | 'missingWorkdir'
  | 'missingProgram'
  | 'notStarted';

export interface Exit {
  ending: Ending;
  exitCode: number | null;
  /** The signal that ended it, or the system's reason for not starting it. */
  cause: string | null;
  durationMs: number;
}

/** The person's key would let an agent decide. Some Claude Code versions refuse to run nested. */
const WITHHELD_VARIABLES = ['DLG_KEY', 'CLAUDECODE'];

/** A git hook sets these, and they would point an agent's git at the hook's repository or commit. */
const REPOSITORY_VARIABLES = [
  'GIT_DIR',
  'GIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_COMMON_DIR',
  'GIT_PREFIX',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_QUARANTINE_PATH',
  'GIT_SHALLOW_FILE',
  'GIT_GRAFT_FILE',
  'GIT_NAMESPACE',
  'GIT_CONFIG_PARAMETERS',
  'GIT_AUTHOR_DATE',
];

/** How long to wait for pipes that a process out of reach may be holding open. */
const DRAIN_MS = 300;

/** Time for a cancelled agent to say what it has cost. */
const WIND_DOWN_MS = 2000;

/**
 * Runs a program, marked as a run, in a process group of its own. No shell reads its words. However
 * it ends, the whole group has gone by the time this resolves, and so has whatever left the group
 * with the run's tag. It rejects only if `onSpawn` does.
 */
export async function supervise(argv: readonly string[], options: Supervision): Promise<Exit> {
  const startedAt = performance.now();
  const exit = await run(argv, options);
  return {
    exitCode: null,
    cause: null,
    ...exit,
    durationMs: Math.round(performance.now() - startedAt),
  };
}

async function run(
  argv: readonly string[],
  options: Supervision,
): Promise<Partial<Exit> & { ending: Ending }> {
  if (options.signal.aborted) return { ending: 'aborted' };
  if (!isFolder(options.workdir)) return { ending: 'missingWorkdir' };

  const env = childEnvironment(options);
  const marked = markedRun(argv, options.onlyReads);
  const tag = runTagOf(options.uid);
  const [program = '', ...args] = marked.argv;

  // The launcher that sets the mark always starts, and would hide that the program did not.
  const fault = program !== argv[0] && whyUnstartable(argv[0] ?? '', options.workdir, env.PATH);
  if (fault) return unstarted(fault);

  // execa's own timeout and cancelSignal reach one process, and then wait for its children.
  const child = execa(program, args, {
    cwd: options.workdir,
    env: { ...env, ...marked.env, [tag]: '1' },
    extendEnv: false,
    detached: HAS_PROCESS_GROUPS,
    buffer: false,
    reject: false,
  });
  const { pid } = child;
  if (pid === undefined) return unstarted((await child).code ?? null);

  let end: (ending: Ending) => void = () => {};
  const ended = new Promise<Ending>((resolve) => (end = resolve));
  const abort = (): void => end('aborted');
  let cancelTimer = (): void => {};
  options.signal.addEventListener('abort', abort);
  child.once('exit', () => end('exited'));

  let bytes = 0;
  const withinLimit = (listener: (text: string) => void) => (text: string) => {
    bytes += Buffer.byteLength(text);
    if (bytes > limits.agentStreamBytes) end('tooMuchOutput');
    else listener(text);
  };
  child.stdout.setEncoding('utf8').on('data', withinLimit(options.onStdout));
  child.stderr.setEncoding('utf8').on('data', withinLimit(options.onStderr));

  try {
    const identity = await identifyProcess(pid);
    if (identity) await options.onSpawn(identity);
    // Only now, because recording the process may have waited for the ledger's lock.
    cancelTimer = afterAwake(options.timeoutMs, () => end('timedOut'));
    const { input, windDown } = options;
    if (!options.signal.aborted) {
      if (typeof input === 'string') child.stdin.end(input);
      else input(child.stdin);
    }
    if ((await ended) !== 'exited' && windDown)
      await Promise.race([windDown(), delay(WIND_DOWN_MS, null, { ref: false })]);
  } finally {
    cancelTimer();
    options.signal.removeEventListener('abort', abort);
    if (HAS_PROCESS_GROUPS || child.exitCode === null) await endGroup(pid);
    await endTagged(tag);

    // The extra turn reads what is already in the pipes, even if a busy loop made the timer late.
    await Promise.race([child, delay(DRAIN_MS, null, { ref: false }).then(() => nextTurn())]);
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  }

  const ending = bytes > limits.agentStreamBytes ? 'tooMuchOutput' : await ended;
  return { ending, exitCode: child.exitCode, cause: child.signalCode };
}

function unstarted(code: string | null): Pick<Exit, 'ending' | 'cause'> {
  return { ending: code === 'ENOENT' ? 'missingProgram' : 'notStarted', cause: code };
}

export function childEnvironment({
  workdir,
  env,
}: Pick<Supervision, 'workdir' | 'env'>): NodeJS.ProcessEnv {
  const environment: NodeJS.ProcessEnv = {
    ...process.env,
    ...env,
    PWD: workdir,
    [SUPERVISED_VARIABLE]: '1',
  };
  for (const name of [...WITHHELD_VARIABLES, ...REPOSITORY_VARIABLES]) delete environment[name];
  return environment;
}
