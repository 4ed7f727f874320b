import { MEBIBYTE } from '@/server/limits';

export const checkpointLimits = {
  /** A larger file is skipped, and named as unprotected. */
  fileBytes: 16 * MEBIBYTE,
  totalBytes: 2048 * MEBIBYTE,
  /** Files and folders, ignored ones aside. */
  paths: 200_000,
  fingerprintPaths: 50_000,
} as const;
