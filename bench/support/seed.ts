// A program: `seed ROOT FOLDER` fills the project at ROOT, and leaves a copy of each size in FOLDER.
import path from 'node:path';
import { projectAt } from '@/server/config/project';
import { openLedger, type Ledger } from '@/server/ledger';
import { copyLedgerFile } from '@/server/store/copy';
import type { Origin } from '@/server/store/event';
import type { Store, Transaction } from '@/server/store/store';
import { appRouter } from '@/server/trpc/router';
import { addProblem } from './histories';
import { SIZES } from './plan';

const BATCH = 250;
const origin: Origin = { actor: 'user', authority: 'person', channel: 'api', key: 'bench' };

/** The router's commands all join `tx`, because 100,000 commits would each wait for the disk. */
function within(tx: Transaction, ledger: Ledger): Ledger {
  const store: Pick<Store, 'read' | 'readRows' | 'write' | 'writeRows'> = {
    read: (work) => work(tx.db),
    readRows: (work) => work(tx.rows),
    write: (_origin, work) => work(tx),
    writeRows: (_origin, work) => work(tx),
  };
  return { ...ledger, store: store as Store };
}

const [root = '', folder = ''] = process.argv.slice(2);
const ledger = await openLedger(projectAt(root));
let made = 0;

for (const [name, size] of Object.entries(SIZES)) {
  while (made < size) {
    await ledger.store.write(origin, async (tx) => {
      const api = appRouter.createCaller({ ledger: within(tx, ledger), origin });
      for (let count = 0; count < BATCH; count += 1) await addProblem(api, (made += 1));
    });
  }
  await copyLedgerFile(ledger.project.ledgerFile, path.join(folder, `${name}.sqlite`));
}
await ledger.close();
