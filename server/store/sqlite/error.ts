/** SQLite's primary result codes, from 1. */
const NAMES = `ERROR INTERNAL PERM ABORT BUSY LOCKED NOMEM READONLY INTERRUPT IOERR CORRUPT NOTFOUND
  FULL CANTOPEN PROTOCOL EMPTY SCHEMA TOOBIG CONSTRAINT MISMATCH MISUSE NOLFS AUTH FORMAT RANGE
  NOTADB`.split(/\s+/);

export class SqliteError extends Error {
  override readonly name = 'SqliteError';

  /** `code` is a primary result code, such as `SQLITE_BUSY`. */
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof SqliteError && error.code === 'SQLITE_BUSY';
}

/** The driver gives every fault of SQLite one `code`, and the real one as a number. */
export function named(error: unknown): unknown {
  const { message, errcode } = error as { message: string; errcode?: number };
  if (errcode === undefined) return error;

  return new SqliteError(message, `SQLITE_${NAMES[(errcode & 0xff) - 1] ?? 'ERROR'}`);
}

export function naming<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw named(error);
  }
}
