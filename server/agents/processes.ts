import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { processTable, UNKNOWN_START } from './process-table';
import type { ProcessIdentity } from './types';

/** Set to 1 for every agent and check, and so inherited by whatever they start. */
export const SUPERVISED_VARIABLE = 'DLG_SUPERVISED';

/** Claude Code and Gemini CLI run commands outside their process group. This finds those. */
const TAG_PREFIX = 'DLG_RUN_TAG_';

/** The name of a variable, to be set to 1 for one run. A run within a run carries both tags. */
export function runTagOf(uid: string = randomUUID()): string {
  return TAG_PREFIX + uid.replaceAll('-', '');
}

export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

const TERM_GRACE_MS = 1000;
const KILL_GRACE_MS = 500;
const POLL_MS = 25;

/** Null when there is no such process. */
export async function identifyProcess(pid: number): Promise<ProcessIdentity | null> {
  const entry = await processTable.find(pid);
  return entry && { pid, startedAt: entry.startedAt };
}

/** In doubt it is alive, because a dead owner's work is ended. */
export async function isAlive({ pid, startedAt }: ProcessIdentity): Promise<boolean> {
  const entry = await processTable.find(pid, startedAt);
  if (!entry || entry.zombie) return false;
  return entry.startedAt === startedAt || [entry.startedAt, startedAt].includes(UNKNOWN_START);
}

/** Ends what is left of a run that another process started, and never a stranger with its pid. */
export async function endProcessGroup({ pid, startedAt }: ProcessIdentity): Promise<void> {
  // As group ids, 0 and 1 would mean "our own group" and "every process".
  if (pid <= 1) return;

  const leader = await processTable.find(pid);
  const isComparable = leader && ![leader.startedAt, startedAt].includes(UNKNOWN_START);
  const isOurs = isComparable ? leader.startedAt === startedAt : await isSupervisedGroup(pid);
  if (isOurs) await endGroup(pid);
}

/** Asks whatever carries a run's tag to end, then forces it, and whatever it started meanwhile. */
export async function endTagged(tag: string): Promise<void> {
  const forceAt = performance.now() + TERM_GRACE_MS;
  const asked = new Set<number>();

  for (let forcingsLeft = KILL_GRACE_MS / POLL_MS; forcingsLeft > 0; await delay(POLL_MS)) {
    const pids = (await processTable.carriers(`${tag}=1`)).filter((pid) => pid !== process.pid);
    if (pids.length === 0) return;

    const isLate = performance.now() > forceAt;
    if (isLate) forcingsLeft -= 1;
    for (const pid of pids) {
      if (isLate || !asked.has(pid)) send(pid, isLate ? 'SIGKILL' : 'SIGTERM');
      asked.add(pid);
    }
  }
}

/**
 * A group with no leader has no start time to compare, and may belong to a daemon that was given
 * the same pid later. What its members inherited tells the two apart.
 */
async function isSupervisedGroup(group: number, looksLeft = 3): Promise<boolean> {
  const members = await processTable.livingMembers(group);
  for (const member of members) {
    if ((await processTable.environment(member)).includes(`${SUPERVISED_VARIABLE}=1`)) return true;
  }
  if (members.length === 0 || looksLeft === 1) return false;

  // A process that is just starting another program shows no environment.
  await delay(2 * POLL_MS);
  return isSupervisedGroup(group, looksLeft - 1);
}

/** Asks a group that is known to be ours to end, then forces it. Resolves once it has gone. */
export async function endGroup(leader: number): Promise<void> {
  if (!HAS_PROCESS_GROUPS) {
    const { execa } = await import('execa');
    await execa('taskkill', ['/pid', String(leader), '/t', '/f'], { reject: false });
    return;
  }

  if (!send(-leader, 'SIGTERM')) return;
  if (await endsWithin(leader, TERM_GRACE_MS)) return;
  send(-leader, 'SIGKILL');
  await endsWithin(leader, KILL_GRACE_MS);
}

/** A negative target is a group. False when nothing is left to signal. */
function send(target: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

async function endsWithin(group: number, milliseconds: number): Promise<boolean> {
  const deadline = performance.now() + milliseconds;
  while (performance.now() < deadline) {
    await delay(POLL_MS);
    if ((await processTable.livingMembers(group)).length === 0) return true;
  }
  return false;
}
