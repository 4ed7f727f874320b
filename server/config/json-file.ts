import { readFileSync } from 'node:fs';
import type { z } from 'zod';

/** Null for a file that is missing, unreadable or not of that shape. */
export function readJsonOrNull<T>(file: string, schema: z.ZodType<T>): T | null {
  try {
    // The decoder drops the byte order mark with which some editors save.
    return schema.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch {
    return null;
  }
}
