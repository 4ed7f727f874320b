import { LedgerError } from '@/server/errors';
import { limits, MEBIBYTE } from '@/server/limits';

const EXPORT_AGAIN = 'Make a new export at the source, and use it without editing it.';

export function refuseImport(cause: string, fix = EXPORT_AGAIN): LedgerError {
  return new LedgerError('invalid_input', cause, `Nothing was changed. ${fix}`);
}

export function foreignFileTooLarge(): LedgerError {
  return new LedgerError(
    'too_large',
    `The file is larger than the limit of ${limits.foreignImportBytes / MEBIBYTE} MiB for an import from another program.`,
    'In a copy of that ledger, delete some problems, and import it in parts.',
  );
}
