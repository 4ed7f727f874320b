/** 16 MB, as SQLite counts it. */
export const CACHE_SIZE = -16_000;

/**
 * `secure_delete` must be on from the first write, or removed text would linger in free pages.
 * Without `fullfsync`, macOS leaves a commit in the drive's cache. Other systems ignore it.
 */
export const CONNECTION_PRAGMAS = `
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON;
  PRAGMA cache_size = ${CACHE_SIZE};
`;
