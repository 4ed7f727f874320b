import { isDeepStrictEqual } from 'node:util';
import type { Origin } from './event';
import type { Rows } from './rows';
import type { Store, Transaction } from './store';

/** The slow part of a command, such as parsing or reading files, which must not hold the lock. */
export interface Preparation<Value, Basis = unknown> {
  /** All that `prepare` needs of the ledger, and no more, since any change to it repeats the work. */
  basis(rows: Rows): Promise<Basis>;
  prepare(basis: Basis): Promise<Value>;
}

/** Commits what was prepared if its basis still holds under the lock. If not, prepares it again. */
export async function writePrepared<Value, T>(
  { store, origin }: { store: Store; origin: Origin },
  preparation: Preparation<Value>,
  commit: (tx: Transaction, prepared: Value) => Promise<T>,
): Promise<T> {
  for (;;) {
    const basis = await store.readRows((rows) => preparation.basis(rows));
    const prepared = await preparation.prepare(basis);

    const committed = await store.write(origin, async (tx) => {
      const holds = isDeepStrictEqual(await preparation.basis(tx.rows), basis);
      return holds && { result: await commit(tx, prepared) };
    });
    if (committed) return committed.result;
  }
}
