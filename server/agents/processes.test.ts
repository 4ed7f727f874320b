import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import {
  endGroup,
  endProcessGroup,
  identifyProcess,
  isAlive,
  SUPERVISED_VARIABLE,
} from './processes';

/** A group whose leader starts one member, and then lives until its stdin is closed. */
async function startGroup({ supervised = true } = {}) {
  const env = { ...process.env, ...(supervised && { [SUPERVISED_VARIABLE]: '1' }) };
  const child = spawn('sh', ['-c', 'sleep 600 & echo $!; exec cat'], { detached: true, env });
  onTestFinished(() => endGroup(child.pid!));

  const [printed] = await once(child.stdout, 'data');
  return {
    leader: (await identifyProcess(child.pid!))!,
    member: (await identifyProcess(Number(printed)))!,
    endLeader: () => Promise.all([once(child, 'exit'), child.stdin.end()]),
  };
}

test('an orphaned run is ended with everything it started', async () => {
  const { leader, member } = await startGroup();
  expect(await isAlive(leader)).toBe(true);

  await endProcessGroup(leader);

  expect([await isAlive(leader), await isAlive(member)]).toEqual([false, false]);
});

test('a group is ended after its leader has exited', async () => {
  const { leader, member, endLeader } = await startGroup();
  await endLeader();
  expect(await identifyProcess(leader.pid)).toBeNull();

  await endProcessGroup(leader);

  expect(await isAlive(member)).toBe(false);
});

test('another process with the same pid is left alone', async () => {
  const { leader } = await startGroup();
  const earlier = { pid: leader.pid, startedAt: 'before' };

  await endProcessGroup(earlier);

  expect([await isAlive(earlier), await isAlive(leader)]).toEqual([false, true]);
});

test("a stranger's group with the same id and no leader is left alone", async () => {
  const { leader, member, endLeader } = await startGroup({ supervised: false });
  await endLeader();

  await endProcessGroup({ pid: leader.pid, startedAt: 'before' });

  expect(await isAlive(member)).toBe(true);
});

test('a zombie is dead', async () => {
  const { member } = await startGroup();

  // Its parent has become `cat`, which never collects it.
  process.kill(member.pid, 'SIGKILL');

  await expect.poll(() => isAlive(member), { timeout: 60_000 }).toBe(false);
});
