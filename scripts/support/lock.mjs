import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 200;

/**
 * Runs `work` while no other process holds the lock `file`. A dead holder's lock is taken over.
 * No library does this for us, because installing the libraries is one of the locked steps.
 */
export async function withLock(file, onWait, work) {
  mkdirSync(path.dirname(file), { recursive: true });

  if (!tryLock(file)) {
    onWait();
    while (!tryLock(file)) await sleep(RETRY_MS);
  }

  try {
    return await work();
  } finally {
    rmSync(file, { force: true });
  }
}

function tryLock(file) {
  if (isAbandoned(file)) rmSync(file, { force: true });

  // Linking a finished file means that nobody sees a lock without its holder's pid.
  const claim = `${file}.${process.pid}`;
  writeFileSync(claim, String(process.pid));
  try {
    linkSync(claim, file);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(claim);
  }
}

function isAbandoned(file) {
  try {
    const holder = Number(readFileSync(file, 'utf8'));
    // In a container, every start can be given the pid of the one that was interrupted.
    if (holder === process.pid) return true;

    process.kill(holder, 0);
    return false;
  } catch (error) {
    return error.code === 'ESRCH';
  }
}
