import { TRPCError } from '@trpc/server';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verifyLedger } from '@/server/verify/verify';
import { expectAnyArrivalToFoldAlike } from '@/server/testing/arrivals';
import { bareRemote, cloneOf, exchange, syncAll } from '@/server/testing/clones';
import { analysedProblem, approveShown, pasteAnalysis } from '@/server/testing/ledger';
import { asShown } from '@/server/testing/sending';
import { queryFile, sharedRecordIn } from '@/server/testing/tables';
import { transfer } from '@/server/testing/transfer';

const SETTINGS = { secondary_names: ['gemini'] };
const log = 'work';

const pick = (items, n) => items[n % items.length];

async function select(api, problemId, n) {
  const { alternatives } = await api.problems.get({ problemId });
  const alternativeId =
    (n % 2 === 0 && pick(alternatives, n)?.id) ||
    (await api.alternatives.add({ problemId, title: `option ${n}` })).alternativeId;
  await api.decisions.select({ problemId, alternativeId, rationale: `because ${n}` });
}

async function decide(api, problemId, n) {
  await select(api, problemId, n);
  await approveShown(api, problemId);
}

async function endSending(api, problemId, n) {
  const [latest] = await api.sending.list({ problemId });
  const end = pick([api.sending.markSent, api.sending.abandon], n);
  await api.jobs.wait(await end({ sendingId: latest?.id ?? 99 }));
}

/** Each takes the person's API, a problem, and a random number for its details. */
const WRITES = {
  create: (api, parentId, n) => api.problems.create({ title: `problem ${n}`, parentId }),
  edit: (api, problemId, n) => api.problems.edit({ problemId, context: `context ${n}` }),
  note: (api, problemId, n) => api.problems.addNote({ problemId, body: `a private-word ${n}` }),
  move: (api, problemId, n) => api.problems.move({ problemId, parentId: n % 4 || null }),
  delete: (api, problemId) => api.problems.delete({ problemId }),
  restore: (api, problemId) => api.problems.restore({ problemId }),

  analyse: (api, problemId, n) => pasteAnalysis(api, problemId, { summary: `round ${n}` }),
  object: (api, problemId, n) =>
    api.reviews.addReply({ problemId, reviewer: 'gemini', body: `[K1] DISAGREE: ${n}` }),
  rule: (api, problemId, n) =>
    api.board.rule({ problemId, key: 'K1', call: { side: 'own', text: `ruling ${n}` } }),

  select,
  decide,
  defer: (api, problemId) => api.decisions.defer({ problemId, rationale: 'later' }),
  reopen: (api, problemId) => api.decisions.reopen({ problemId }),
  async send(api, problemId, n) {
    await decide(api, problemId, n);
    await api.sending.copyBrief(await asShown(api, problemId));
    if (n % 3 > 0) await endSending(api, problemId, n);
  },
  endSending,

  record: (api, _, n) => api.records.commit({ text: `record ${n}` }),
  supersede: (api, _, n) => api.records.supersede({ id: 'd-1', text: `successor ${n}` }),
  revisit: (api, problemId, n) => api.records.revisit({ id: pick(['d-1', `p-${problemId}`], n) }),

  createLog: (api, _, n) => api.logs.create({ slug: `log-${n % 2}`, scope: `scope ${n}` }),
  set: (api, _, n) => api.logs.set({ log, key: `task-${n % 2}`, title: `title ${n}` }),
  logNote: (api, _, n) => api.logs.note({ log, message: `${n}`, idempotencyKey: `k${n % 3}` }),
  closeLog: (api, _, n) => api.logs.close({ log: `log-${n % 2}`, ending: 'shipped' }),

  redact: (api, _, n) => api.redactions.redact({ what: { text: pick(['private', '-word'], n) } }),
};

const step = fc.record({
  clone: fc.nat(2),
  action: fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...Object.keys(WRITES), 'select', 'decide', 'note') },
    { weight: 1, arbitrary: fc.constantFrom('run', 'run', 'run', 'push') },
  ),
  problemId: fc.constantFrom(1, 1, 1, 2),
  n: fc.nat(255),
});

/** A command may refuse. An exchange must not. */
async function take(clone, { action, problemId, n }) {
  if (!(action in WRITES)) return exchange(clone, action);

  return WRITES[action](clone.person, problemId, n).catch((error) => {
    if (!(error instanceof TRPCError) || error.cause?.name !== 'LedgerError') throw error;
  });
}

async function confirmRedactions({ person }) {
  const confirm = (await person.redactions.pending()).map(({ tombstoneId }) => tombstoneId);
  if (confirm.length > 0) await person.redactions.redact({ what: { confirm } });
}

const sharedRecordOf = ({ store }) => sharedRecordIn((sql) => queryFile(store.file, sql));

async function beginWork({ person }) {
  await analysedProblem(person);
  await person.records.commit({ text: 'Use tabs' });
  await person.logs.create({ slug: log, scope: 'Everything' });
}

test.each([1, 2, 3])('what three clones wrote folds alike however it arrives: %i', async (seed) => {
  const clones = await Promise.all([1, 2, 3].map(() => cloneOf(bareRemote(), SETTINGS)));
  const [first, ...others] = clones;
  await beginWork(first);
  for (const other of others) await transfer(first, other);

  // A redaction changes events that are already there, so it has a model of its own.
  const writes = step.filter(({ action }) => action in WRITES && action !== 'redact');
  for (const each of fc.sample(fc.noBias(writes), { seed, numRuns: 24 })) {
    await take(clones[each.clone], each);
  }
  for (const other of others) await transfer(other, first);

  await expectAnyArrivalToFoldAlike(first, { seed, numRuns: 100 });
});

test('three clones, with random writes and syncs in any order, converge and verify', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 30, maxLength: 40 }),
    async (steps) => {
      const remote = bareRemote();
      const clones = await Promise.all([1, 2, 3].map(() => cloneOf(remote, SETTINGS)));
      const [first] = clones;
      await beginWork(first);
      await syncAll(...clones);

      for (const each of steps) await take(clones[each.clone], each);
      const written = clones.flatMap((clone) =>
        queryFile(clone.store.file, 'SELECT id FROM Event'),
      );

      await syncAll(...clones, ...clones);
      for (const clone of clones) await confirmRedactions(clone);
      await syncAll(...clones, ...clones);

      const kept = queryFile(first.store.file, 'SELECT id FROM Event');
      expect(kept).toEqual(expect.arrayContaining(written));
      for (const clone of clones) {
        expect(await clone.person.sync.status()).toMatchObject({
          unpushed: 0,
          pendingRedactions: 0,
        });
        expect(sharedRecordOf(clone)).toEqual(sharedRecordOf(first));
        expect((await verifyLedger(clone)).fault).toBeNull();
      }
    },
  );

  await fc.assert(property, { seed: 9, numRuns: 3, endOnFailure: true });
}, 600_000);
