import { createRequire } from 'node:module';
import type * as Driver from '@photostructure/sqlite';
import { LedgerError, messageOf } from '@/server/errors';

/** Node's own `node:sqlite` as a package, because Node 20 lacks it. README.md here says why. */
const PACKAGE = '@photostructure/sqlite';

const require = createRequire(import.meta.url);

let loaded: typeof Driver | undefined;

/** On first use, so that a command through the server does not pay for it, and a failure can be told. */
export function driver(): typeof Driver {
  try {
    return (loaded ??= require(PACKAGE) as typeof Driver);
  } catch (error) {
    const [cause] = messageOf(error).trim().split('\n', 1);
    throw new LedgerError(
      'storage_failed',
      `SQLite could not be loaded, so no ledger can be opened (${cause}).`,
      [
        'No ledger is harmed. Install Decision Ledger again; in a clone, remove dist and node_modules, and run `npm start`.',
        `It runs on x64 and arm64, with Linux (Alpine, or glibc 2.31 or newer), macOS or Windows. This is ${process.platform} on ${process.arch}.`,
      ].join('\n'),
      { cause: error },
    );
  }
}

/** For a thread that is given as text, and so has no folder to look in. */
export function driverFile(): string {
  driver();
  return require.resolve(PACKAGE);
}
