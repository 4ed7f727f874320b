import { LedgerError, messageOf } from '@/server/errors';

/** SQLite's own wording, which Prisma passes on, with what it means for the ledger. */
const FAULTS = [
  {
    pattern: /database or disk is full/,
    cause: 'the disk is full',
    fix: 'Free some space and try again.',
  },
  {
    pattern: /readonly database|unable to open database|EACCES|EROFS/,
    cause: 'it cannot be opened for writing',
    fix: 'Check the permissions of the file and its folder.',
  },
  {
    pattern: /database is locked|Operation has timed out|SocketTimeout/,
    cause: 'another program has kept it locked',
    fix: 'Close that program, or wait for it, and try again.',
  },
  {
    pattern: /disk image is malformed|file is not a database/,
    cause: 'it is damaged',
    fix: 'Stop the server and start it again: it will offer to restore a backup.',
  },
  {
    pattern: /disk I\/O error/,
    cause: 'the disk reported an error',
    fix: 'Check the disk and its free space, then try again.',
  },
];

export function isStorageError(error: unknown): boolean {
  return FAULTS.some(({ pattern }) => pattern.test(messageOf(error)));
}

/** Names the cause of a storage fault. Any other error is returned as it is. */
export function explainStorageError(error: unknown, file: string): unknown {
  if (error instanceof LedgerError) return error;

  const fault = FAULTS.find(({ pattern }) => pattern.test(messageOf(error)));
  if (!fault) return error;

  const message = `The ledger at ${file} could not be used: ${fault.cause}.`;
  return new LedgerError('storage_failed', message, fault.fix, { cause: error });
}
