import type { Prisma } from './generated/client';
import type { Rows } from './rows';

/**
 * Prisma's client, inside one of the store's transactions. `$queryRaw` gives integers as numbers.
 * The compiler cannot see through Prisma's generics that it has all of `Rows`; a test shows it.
 */
export type Db = Prisma.TransactionClient & Rows;

/** For columns and texts that hold JSON which the ledger itself wrote. */
export function fromJson<T>(json: string): T {
  try {
    return JSON.parse(json) as T;
  } catch (error) {
    throw new UnreadableJson((error as Error).message);
  }
}

export class UnreadableJson extends SyntaxError {}
