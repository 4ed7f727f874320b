import type { Prisma } from './generated/client';

/** Prisma, inside a transaction. There is no other way to the database. */
export type Db = Prisma.TransactionClient;

/** For columns and texts that hold JSON which the ledger itself wrote. */
export function fromJson<T>(json: string): T {
  return JSON.parse(json) as T;
}
