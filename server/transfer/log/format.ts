import { z } from 'zod';

export const LOG_FORMAT = 'decision-ledger';
export const LOG_VERSION = 1;

/** As much of a file as it takes to tell its format. */
export const OPENING_BYTES = 4096;

export const header = z.object({ format: z.literal(LOG_FORMAT), version: z.int() });

/** The last line. Without it, or with other counts, the file is not whole. */
export const closing = z.object({ end: z.object({ numbers: z.int(), events: z.int() }) });

/** Whether a file's opening names our format. */
export function isLogHeader(opening: string): boolean {
  return new RegExp(`^\\s*\\{[^{}]*"format"\\s*:\\s*"${LOG_FORMAT}"`).test(opening);
}
