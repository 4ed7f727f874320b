import { sql } from '@prisma/client-runtime-utils';
import { expect, test } from 'vitest';
import { testLedger } from '@/server/testing/ledger';

const origin = { actor: 'agent', authority: 'agent', channel: 'api' };

const run = (uid, changes = {}) => ({
  ...{ uid, jobUid: 'job', stage: 'review', agent: 'ada', tool: 'claude', startedAt: 'noon' },
  ...{ keyless: false, sharedBy: 1, depth: 1, ...changes },
});
const byUid = { orderBy: { uid: 'asc' } };
const many = (length) => Array.from({ length }, (_, index) => `absent ${index}`);
const head = { stream: 'job:a', eventId: 'e' };

/** In order, each on what the earlier ones left. */
const CALLS = [
  ['run', 'create', { data: run('a', { model: undefined, round: null, costUsd: 0.25 }) }],
  ['run', 'create', { data: run('b', { partial: true, cause: 'nul \0 "決定"' }) }],
  ['run', 'create', { data: run('c', { round: 2, depth: 3 }) }],
  ['run', 'create', { data: run('a') }],
  ['run', 'createMany', { data: [run('d', { keyless: true }), run('e', { denials: '[1]' })] }],
  ['run', 'createMany', { data: [] }],
  ['run', 'findMany', { where: { round: null, model: undefined }, ...byUid }],
  ['run', 'findMany', { where: { keyless: false }, orderBy: [{ depth: 'desc' }, { uid: 'desc' }] }],
  ['run', 'findMany', { where: { uid: { in: ['a', 'c', 'z'] } }, select: { uid: true }, ...byUid }],
  ['run', 'count', { where: { uid: { in: [] } } }],
  ['run', 'count', { where: { round: { notIn: [] } } }],
  ['run', 'count', { where: { round: { notIn: [3] } } }],
  ['run', 'count', { where: { uid: { in: ['a', 'b'], notIn: ['a'] } } }],
  ['run', 'count', { where: { uid: { in: undefined } } }],
  ['run', 'count', { where: { depth: { in: [3] } } }],
  ['run', 'count', { where: { depth: { gt: 1, lte: 3 }, uid: { gte: 'b', lt: undefined } } }],
  ['run', 'count', { where: { round: { not: 3 } } }],
  ['run', 'count', { where: { round: { not: null }, uid: { not: undefined } } }],
  ['run', 'count', { where: { uid: { in: ['a', 'c'], not: 'c' } } }],
  ['run', 'count', { where: { cause: 'nul \0 "決定"' } }],
  ['run', 'count', { where: { cause: 'half a pair \ud83d' } }],
  ['run', 'count', { where: { depth: { lt: Number.MAX_SAFE_INTEGER } } }],
  ['run', 'findMany', { where: { uid: { in: ['c', ...many(30_000), 'a'] } }, take: 1, ...byUid }],
  ['run', 'findMany', { where: { uid: { in: [...many(40_000), 'a'] } } }],
  ['run', 'findMany', { take: 2, ...byUid }],
  ['run', 'findFirstOrThrow', { where: { round: 2 } }],
  ['run', 'findFirst', { where: { partial: true }, select: { keyless: true } }],
  ['run', 'findFirst', { where: { agent: 'nobody' } }],
  ['run', 'findUnique', { where: { uid: 'a', jobUid: 'other' } }],
  ['run', 'findUniqueOrThrow', { where: { uid: 'z' } }],
  ['run', 'update', { where: { uid: 'c' }, data: { round: null, stage: undefined } }],
  ['run', 'update', { where: { uid: 'c' }, data: { depth: { increment: 2 }, partial: true } }],
  ['run', 'update', { where: { uid: 'c' }, data: {} }],
  ['run', 'update', { where: { uid: 'z' }, data: { depth: 1 } }],
  ['run', 'updateMany', { where: { depth: 1 }, data: { keyless: true } }],
  ['run', 'updateMany', { where: { depth: 1 }, data: { model: undefined } }],
  ['run', 'delete', { where: { uid: 'b' } }],
  ['run', 'delete', { where: { uid: 'b' } }],
  ['run', 'deleteMany', { where: { uid: 'a', jobUid: undefined } }],
  ['run', 'findMany', byUid],
  ['run', 'deleteMany', undefined],
  ...[1, 2].map((depth) => [
    'head',
    'upsert',
    { where: { stream_eventId: head }, create: { ...head, depth }, update: { depth: 10 * depth } },
  ]),
];

async function outcomesOf(db, calls) {
  const outcomes = [];
  for (const [model, operation, query] of calls) {
    outcomes.push({ operation, outcome: await db[model][operation](query).catch(() => 'failed') });
  }
  return outcomes;
}

test('every call through rows gives what Prisma gives', async () => {
  const { store } = await testLedger();
  const outcomes = await store.rehearse(origin, (tx) => outcomesOf(tx.rows, CALLS));
  const expected = await store.rehearse(origin, (tx) => outcomesOf(tx.db, CALLS));

  expect(outcomes).toEqual(expected);
  expect(expected.filter(({ outcome }) => outcome === 'failed')).toHaveLength(4);
});

test.each(['rows', 'db'])('SQL through %s gives plain values', async (way) => {
  const { store } = await testLedger();
  const found = await store.rehearse(origin, async (tx) => {
    await tx.rows.run.create({ data: run('a', { costUsd: 0.25 }) });
    return tx[way].$queryRaw(sql`
      SELECT count(*) AS count, ${2 ** 40} + 1 AS large, -costUsd AS score, keyless, depth, model,
        ${'2027-01-01T00:00:00.000Z'} AS day, json_object('uid', uid) AS json
      FROM Run WHERE keyless = ${false} ${sql`AND uid = ${'a'}`} LIMIT ${1}`);
  });

  expect(found).toEqual([
    {
      ...{ count: 1, large: 2 ** 40 + 1, score: -0.25, keyless: false, depth: 1, model: null },
      ...{ day: '2027-01-01T00:00:00.000Z', json: '{"uid":"a"}' },
    },
  ]);
});

test('a query that nobody waited for shares the fate of its transaction, or is refused', async () => {
  const { store } = await testLedger();
  const db = await store.rehearse(origin, async (tx) => {
    tx.db.run.create({ data: run('a') }).catch(() => undefined);
    return tx.db;
  });

  await store.writeLocal(async (later) => {
    expect(await later.run.count()).toBe(0);
    await expect(db.run.create({ data: run('b') })).rejects.toThrow('closed');
    await later.run.create({ data: run('c') });
  });
  expect(await store.read((later) => later.run.findMany())).toMatchObject([{ uid: 'c' }]);
});

test('rows share the fate of their transaction, and do not outlast it', async () => {
  const { store } = await testLedger();
  const rows = await store.rehearse(origin, async (tx) => {
    await tx.rows.run.create({ data: run('a') });
    expect(await tx.db.run.count()).toBe(1);
    return tx.rows;
  });

  await expect(rows.run.create({ data: run('b') })).rejects.toThrow('has ended');
  expect(await store.read((db) => db.run.count())).toBe(0);
});
