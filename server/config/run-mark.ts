import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

// Every agent, check and set-up command carries the time at which its run began. An environment can
// be cleared and a parent can exit, so the time is also put in a hard resource limit, which every
// descendant inherits and none can raise. It is the limit on resident memory, at about four
// exbibytes, so it holds nothing back. A later time is a lower limit, which lets runs nest.
// The time is odd for a run that may only read. Codex clears its MCP servers' environment, so a
// variable would not tell them.

const VARIABLE = 'DLG_RUN_BEGAN';

/** In KiB, as `ulimit -m` counts. Nobody sets a limit this near to it for its own sake. */
const LIMIT_AT_EPOCH = 2 ** 52;
const LATEST_TIME = 2 ** 43;

const HAS_LIMITS = process.platform !== 'win32';

/** Part of util-linux, which every system whose `sh` is dash has by default. */
const PRLIMIT = '/usr/bin/prlimit';

/** The command and the variable for a run that begins now. The program keeps the launcher's pid. */
export function markedRun(
  argv: readonly string[],
  onlyReads = false,
): {
  argv: string[];
  env: Record<string, string>;
} {
  const clock = Date.now();
  const now = isOdd(clock) === onlyReads ? clock : clock + 1;
  return {
    argv: [...launcherFor(LIMIT_AT_EPOCH - now), ...argv],
    env: { [VARIABLE]: String(now) },
  };
}

/** Whether the innermost run around this process is an analysis or a review. */
export function isInReadOnlyRun(): boolean {
  return isOdd(enclosingRunBegan() ?? 0);
}

function isOdd(time: number): boolean {
  return time % 2 === 1;
}

/** A shell is the second choice: dash drops the variables whose names are not its identifiers. */
function launcherFor(limit: number): string[] {
  if (!HAS_LIMITS) return [];
  if (process.platform !== 'linux' || !existsSync(PRLIMIT)) {
    return ['/bin/sh', '-c', `ulimit -m ${limit} 2>/dev/null; exec "$@"`, 'dlg'];
  }

  // A lower limit cannot be raised, and prlimit would then not start the program.
  return limitOf('self') < limit ? [] : [PRLIMIT, `--rss=${BigInt(limit) * 1024n}`, '--'];
}

/** The hard limit, in KiB. NaN if there is none. */
function limitOf(pid: string): number {
  return Number(/^Max resident set +\S+ +(\d+)/m.exec(readProc(pid, 'limits'))?.[1]) / 1024;
}

let inheritedTimes: number[] | undefined;

/** When the innermost run around this process began. Null outside any run. */
export function enclosingRunBegan(): number | null {
  inheritedTimes ??= process.platform === 'linux' ? timesFromProc('self') : timesFromShell();
  const times = [Number(process.env[VARIABLE]), ...inheritedTimes];
  return Math.max(0, ...times.filter((time) => time < LATEST_TIME)) || null;
}

/** Ancestors count too, for a process that lowered its limit, or whose limit was too low to mark. */
function timesFromProc(pid: string): number[] {
  const variable = new RegExp(`(?:^|\0)${VARIABLE}=(\\d+)`).exec(readProc(pid, 'environ'))?.[1];
  const parent = /^PPid:\s+([1-9]\d*)/m.exec(readProc(pid, 'status'))?.[1];

  const own = [LIMIT_AT_EPOCH - limitOf(pid), Number(variable)];
  return parent ? [...own, ...timesFromProc(parent)] : own;
}

/** Empty for a process that has gone, or is another user's. */
function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function timesFromShell(): number[] {
  if (!HAS_LIMITS) return [];

  const { stdout } = spawnSync('/bin/sh', ['-c', 'ulimit -H -m'], {
    encoding: 'utf8',
    env: {} as NodeJS.ProcessEnv,
  });
  return [LIMIT_AT_EPOCH - Number.parseInt(stdout)];
}
