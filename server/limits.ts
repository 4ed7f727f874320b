import { LedgerError } from './errors';

export const MEBIBYTE = 1024 * 1024;

export const limits = {
  textBytes: 2 * MEBIBYTE,
  runnerReplyBytes: MEBIBYTE,
  requestBytes: 8 * MEBIBYTE,
  agentStreamBytes: 64 * MEBIBYTE,
  foreignImportBytes: 64 * MEBIBYTE,
  problemDepth: 32,
} as const;

export function requireWithinTextLimit(what: string, text: string): void {
  if (Buffer.byteLength(text) <= limits.textBytes) return;
  throw new LedgerError(
    'too_large',
    `${what} is larger than the limit of ${limits.textBytes / MEBIBYTE} MiB for one text.`,
    'Shorten it, or keep it in a file of the project and name that file.',
  );
}
