import { readdirSync, readFileSync } from 'node:fs';

// execa is loaded late, because every command imports this file and few start a program.

/** The start of a process that exists, when the system would not say more. */
export const UNKNOWN_START = 'unknown';

interface ProcessEntry {
  /** Opaque, and equal for two readings only if they are of the same process. */
  startedAt: string;
  zombie: boolean;
}

/** How one operating system tells about its processes. */
interface ProcessTable {
  /** A recent reading may serve if it has the `expected` start. One that differs is taken anew. */
  find: (pid: number, expected?: string) => Promise<ProcessEntry | null>;
  livingMembers: (group: number) => Promise<number[]>;
  /** Each `NAME=value` that a process was started with, among other words on some systems. */
  environment: (pid: number) => Promise<string[]>;
  /** The living processes that were started with this `NAME=value`. */
  carriers: (assignment: string) => Promise<number[]>;
}

// Linux is read through /proc, because slim containers have no `ps`.
const linux: ProcessTable = {
  find: (pid) => Promise.resolve(readStat(pid)),

  livingMembers(group) {
    const members = listedPids().filter((pid) => {
      const stat = readStat(pid);
      return stat?.group === group && !stat.zombie;
    });
    return Promise.resolve(members);
  },

  environment: (pid) => Promise.resolve(readEnvironment(pid)),

  carriers: (assignment) =>
    Promise.resolve(listedPids().filter((pid) => readEnvironment(pid).includes(assignment))),
};

function listedPids(): number[] {
  return readdirSync('/proc').map(Number).filter(Number.isInteger);
}

function readEnvironment(pid: number): string[] {
  return readProc(`${pid}/environ`).split('\0');
}

let bootId: string | undefined;

function readStat(pid: number): (ProcessEntry & { group: number }) | null {
  const stat = readProc(`${pid}/stat`);
  if (!stat) return null;

  // The program's name comes before these, in parentheses, and may itself hold any character.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, , group] = fields;
  const ticksSinceBoot = fields[19];
  bootId ??= readProc('sys/kernel/random/boot_id').trim();
  return { startedAt: `${bootId}/${ticksSinceBoot}`, zombie: state === 'Z', group: Number(group) };
}

/** Empty when the process has gone, which can happen at any moment. */
function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    return '';
  }
}

const bsd: ProcessTable = {
  async find(pid) {
    const [state, ...start] = (await ps('-o', 'stat=,lstart=', '-p', String(pid))).split(/\s+/);
    return state ? { startedAt: start.join(' '), zombie: state.startsWith('Z') } : unlisted(pid);
  },

  async livingMembers(group) {
    const listing = await ps('-A', '-o', 'pid=,pgid=,stat=');
    if (!listing) return exists(-group) ? [group] : [];

    return listing
      .split('\n')
      .map((row) => row.trim().split(/\s+/))
      .filter(([, pgid, state]) => Number(pgid) === group && !state?.startsWith('Z'))
      .map(([pid]) => Number(pid));
  },

  async environment(pid) {
    return (await ps('-Eww', '-o', 'command=', '-p', String(pid))).split(' ');
  },

  async carriers(assignment) {
    // A value may hold a line break, and so pass for a row. Each pid is therefore asked again.
    const rows = (await ps('-AEww', '-o', 'pid=,command=')).split('\n');
    const pids = rows
      .filter((row) => row.split(' ').includes(assignment))
      .map((row) => Number.parseInt(row))
      .filter((pid) => pid > 1);
    const environments = await Promise.all(pids.map((pid) => bsd.environment(pid)));
    return pids.filter((_pid, index) => environments[index]?.includes(assignment));
  },
};

/** A sandbox may refuse `ps`, and a busy system may fail to start it. Neither means "gone". */
function unlisted(pid: number): ProcessEntry | null {
  return pid > 0 && exists(pid) ? { startedAt: UNKNOWN_START, zombie: false } : null;
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Empty if it fails. */
async function ps(...args: string[]): Promise<string> {
  const { execa } = await import('execa');
  // A start time must read the same whatever the reader's language and time zone.
  const { stdout, failed } = await execa('/bin/ps', args, {
    reject: false,
    env: { LC_ALL: 'C', TZ: 'UTC' },
  });
  return failed ? '' : stdout.trim();
}

/** PowerShell takes most of a second to start, and every job's owner is asked after again and again. */
const REMEMBERED_MS = 60_000;
const lately = new Map<number, { entry: ProcessEntry; at: number }>();

const windows: ProcessTable = {
  async find(pid, expected) {
    for (const [each, { at }] of lately)
      if (performance.now() - at > REMEMBERED_MS || !exists(each)) lately.delete(each);
    if (pid <= 0 || !exists(pid)) return null;

    const known = lately.get(pid);
    if (known && (expected === known.entry.startedAt || expected === UNKNOWN_START))
      return known.entry;

    const query = `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`;
    const { execa } = await import('execa');
    const result = await execa('powershell', ['-NoProfile', '-Command', query], { reject: false });
    if (result.failed) return unlisted(pid);

    const entry = { startedAt: result.stdout.trim(), zombie: false };
    lately.set(pid, { entry, at: performance.now() });
    return entry;
  },
  livingMembers: () => Promise.resolve([]),
  environment: () => Promise.resolve([]),
  carriers: () => Promise.resolve([]),
};

const tables: Partial<Record<NodeJS.Platform, ProcessTable>> = { linux, win32: windows };

export const processTable = tables[process.platform] ?? bsd;
