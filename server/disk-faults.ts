export interface DiskFault {
  cause: string;
  fix: string;
}

const FULL = { cause: 'the disk is full', fix: 'Free some space and try again.' };

const NO_PERMISSION = {
  cause: 'permission is denied',
  fix: 'Check the owner and the permissions of the file and its folder.',
};

const FAILING = {
  cause: 'the disk reported an error',
  fix: 'Check the disk, its free space, and any quota or limit on the size of a file. Then try again.',
};

const UNWRITABLE = {
  cause: 'a file cannot be opened for writing',
  fix: 'Check the permissions of the file and its folder.',
};

/** By the code that Node or SQLite gives. */
export const DISK_FAULTS = {
  ENOSPC: FULL,
  EDQUOT: { cause: 'your quota on the disk is used up', fix: FULL.fix },
  EFBIG: {
    cause: "the limit on a file's size is reached",
    fix: 'Raise the limit (`ulimit -f`), or use another disk, and try again.',
  },
  EROFS: {
    cause: 'the disk is read-only',
    fix: 'Make it writable, or copy the project to a disk that is.',
  },
  EACCES: NO_PERMISSION,
  EIO: FAILING,
  SQLITE_FULL: FULL,
  SQLITE_IOERR: FAILING,
  SQLITE_READONLY: UNWRITABLE,
  SQLITE_CANTOPEN: UNWRITABLE,
} satisfies Record<string, DiskFault>;

export function diskFaultOf(error: unknown): DiskFault | undefined {
  const { code } = (error ?? {}) as { code?: unknown };
  if (typeof code !== 'string') return undefined;

  return (DISK_FAULTS as Record<string, DiskFault | undefined>)[code];
}
