import { projectAt } from '@/server/config/project';
import { openLedger } from '@/server/ledger';
import { addNote } from '@/server/problems/notes';
import { createProblem } from '@/server/problems/tree';

// A process for tests. It adds notes to problem #1, and prints each one once it is acknowledged.
const [folder = '', name = '', count = ''] = process.argv.slice(2);
const origin = { actor: name, authority: 'agent', channel: 'cli' } as const;
const ledger = await openLedger(projectAt(folder));

await ledger.store.write(origin, (tx) => createProblem(tx, { title: name, context: '' }));
for (let index = 0; index < Number(count); index += 1) {
  const body = `${name}-${index}`;
  await ledger.store.write(origin, (tx) => addNote(tx, { problemId: 1, body }));
  console.log(body);
}
await ledger.close();
