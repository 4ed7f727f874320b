import { accessSync, constants, statfsSync } from 'node:fs';
import path from 'node:path';
import { DISK_FAULTS, diskFaultOf, type DiskFault } from '@/server/disk-faults';
import { LedgerError, messageOf } from '@/server/errors';
import { UnreadableJson } from './db';

/** Less than SQLite needs to open a ledger and write to it once. */
const NO_ROOM_BYTES = 64 * 1024;

const LOCKED = {
  cause: 'another program has kept it locked',
  fix: 'Close that program, or wait for it, and try again.',
};

const DAMAGED = {
  cause: 'it is damaged',
  fix: 'Stop the server, if one is running, and restore a backup.',
};

/** SQLite's own wording, which Prisma passes on, with what it means for the ledger. */
const FAULTS: [RegExp, DiskFault][] = [
  [/database or disk is full/, DISK_FAULTS.SQLITE_FULL],
  [/readonly database|unable to open database/, DISK_FAULTS.SQLITE_CANTOPEN],
  [/database is locked/, LOCKED],
  [/disk image is malformed|file is not a database|malformed database schema/, DAMAGED],
  [/fts5: corrupt|vtable constructor failed|invalid fts5 file format/, DAMAGED],
  // The schema is ours, so what it lacks has been overwritten or dropped.
  [/no such (table|column)|has no column named/, DAMAGED],
  [/Inconsistent column data|Expected an? \w+ in column '/, DAMAGED],
  [/disk I\/O error/, DISK_FAULTS.SQLITE_IOERR],
];

/** Unreadable JSON is left out: where events are folded, it may have just arrived with them. */
export function isStorageError(error: unknown): boolean {
  return !(error instanceof UnreadableJson) && faultOf(error) !== undefined;
}

/** Whether the error, explained or not, comes of a damaged file. */
export function isDamage(error: unknown): boolean {
  return faultOf(error instanceof LedgerError ? error.cause : error) === DAMAGED;
}

/** Names the cause of a storage fault. Any other error is returned as it is. */
export function explainStorageError(error: unknown, file: string): unknown {
  const fault = error instanceof LedgerError ? undefined : storageFaultOf(error, file);
  if (!fault) return error;

  const message = `The ledger at ${file} could not be used: ${fault.cause}.`;
  return new LedgerError('storage_failed', message, fault.fix, { cause: error });
}

/** What kept SQLite or Node from using `file`, if that is what the error is about. */
export function storageFaultOf(error: unknown, file: string): DiskFault | undefined {
  const fault = faultOf(error);
  const isVague = fault === DISK_FAULTS.SQLITE_CANTOPEN || fault === DISK_FAULTS.SQLITE_IOERR;
  return (isVague && faultOfPlace(file)) || fault;
}

function faultOf(error: unknown): DiskFault | undefined {
  if (error instanceof UnreadableJson) return DAMAGED;

  const message = messageOf(error);
  return diskFaultOf(error) ?? FAULTS.find(([pattern]) => pattern.test(message))?.[1];
}

/** SQLite has the same words for a full disk, a read-only one and a lack of permission. */
function faultOfPlace(file: string): DiskFault | undefined {
  const folder = path.dirname(file);
  try {
    accessSync(folder, constants.W_OK);
    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize < NO_ROOM_BYTES) return DISK_FAULTS.ENOSPC;

    for (const suffix of ['', '-wal', '-shm']) accessSync(file + suffix, constants.W_OK);
    return undefined;
  } catch (error) {
    return diskFaultOf(error);
  }
}
