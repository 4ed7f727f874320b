import { expectTypeOf } from 'vitest';
import type { Db } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';

// Checked by tsc, which fails on each expected error that does not occur.

declare const db: Db;
const rows: Rows = db;
const id = { stream_eventId: { stream: 'a', eventId: 'b' } };

expectTypeOf(await rows.head.findUniqueOrThrow({ where: id })).toHaveProperty('eventId');
expectTypeOf(await rows.head.findFirstOrThrow({ select: { depth: true } })).toEqualTypeOf<{
  depth: number;
}>();

const either = { where: { uid: 'a', OR: [{ uid: 'b' }] } };
// @ts-expect-error -- not even from a variable
await rows.run.findMany(either);
// @ts-expect-error -- a filter on text
await rows.run.count({ where: { uid: { contains: 'a' } } });
// @ts-expect-error -- a filter on a relation
await rows.job.findMany({ where: { problems: { some: {} } } });
// @ts-expect-error -- the same beside an id
await rows.job.findUnique({ where: { uid: 'a', problems: { some: {} } } });
// @ts-expect-error -- a relation's rows
await rows.event.findMany({ include: { texts: true } });
// @ts-expect-error -- the same by `select`
await rows.event.findMany({ select: { texts: true } });
// @ts-expect-error -- a page in no order
await rows.run.findMany({ take: 1 });
// @ts-expect-error -- an offset
await rows.run.findMany({ orderBy: { uid: 'asc' }, skip: 1 });
// @ts-expect-error -- no id
await rows.run.delete({ where: { agent: 'a' } });
// @ts-expect-error -- arithmetic other than `increment`
await rows.head.update({ where: id, data: { depth: { multiply: 2 } } });
// @ts-expect-error -- an operation
expectTypeOf(rows.run.groupBy);
