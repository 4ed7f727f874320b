import type { SqlDriverAdapter, Transaction } from '@prisma/driver-adapter-utils';
import { Mutex } from 'async-mutex';
import type { Connection } from './connection';
import type { Db } from './db';
import { PrismaClient } from './generated/client';
import { queriesOn } from './prisma-queries';

/** SQLite's limit on parameters. Prisma would assume 999. */
const MOST_PARAMETERS = 32_766;
/** The longest that a timer can be set for. */
const NEVER_MS = 2 ** 31 - 1;

const SQLITE = { provider: 'sqlite', adapterName: 'decision-ledger' } as const;
const nothing = (): Promise<void> => Promise.resolve();
const refuse = (): Promise<never> => Promise.reject(new Error('No transaction is open.'));

/** `$transaction` passes nothing on to the adapter, so each start finds its connection here. */
const handOver = new Mutex();
let handed: Transaction;

/** The client has no connection of its own, so one serves every ledger, for reads and for writes. */
const adapter: SqlDriverAdapter = {
  ...SQLITE,
  startTransaction: () => Promise.resolve(handed),
  getConnectionInfo: () => ({ maxBindValues: MOST_PARAMETERS, supportsRelationJoins: false }),
  queryRaw: refuse,
  executeRaw: refuse,
  executeScript: refuse,
  dispose: nothing,
};

const client = new PrismaClient({
  adapter: { ...SQLITE, connect: () => Promise.resolve(adapter) },
  errorFormat: 'minimal',
  transactionOptions: { maxWait: NEVER_MS, timeout: NEVER_MS },
});

/** Connecting loads the query compiler, which would otherwise be left for the first query. */
export async function startPrisma(): Promise<typeof withDb> {
  await client.$connect();
  return withDb;
}

/** Gives `work` Prisma's client, inside the transaction that is open on the connection. */
async function withDb<T>(connection: Connection, work: (db: Db) => Promise<T>): Promise<T> {
  const release = await handOver.acquire();
  handed = joining(connection);

  return client
    .$transaction((db) => {
      release();
      return work(db as Db);
    })
    .finally(release);
}

/** Prisma gets no say in when the transaction begins or ends. */
function joining(connection: Connection): Transaction {
  return {
    ...SQLITE,
    // With `usePhantomQuery`, Prisma sends no COMMIT or ROLLBACK of its own.
    options: { usePhantomQuery: true },
    commit: nothing,
    rollback: nothing,

    ...queriesOn(connection),
  };
}
