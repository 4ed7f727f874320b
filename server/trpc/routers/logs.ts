import { z } from 'zod';
import { exportChit } from '@/server/transfer/chit/export';
import { createLog } from '@/server/worklogs/create';
import { ENDINGS } from '@/server/worklogs/events';
import { requireLog, requireLogOf } from '@/server/worklogs/find';
import { wholeEntry } from '@/server/worklogs/views/entry';
import { entriesSince, waitForEntries } from '@/server/worklogs/views/since';
import { stateOf } from '@/server/worklogs/views/state';
import { listLogs } from '@/server/worklogs/views/summary';
import { tailOf } from '@/server/worklogs/views/tail';
import { writeEntry } from '@/server/worklogs/write';
import { id as problemId, requiredText } from '../inputs';
import * as inputs from '../log-inputs';
import { anyone, router } from '../procedures';
import { calls, readsRows } from '../resolvers';

const { id, key, limit, evidence, onLog, writing, reading } = inputs;

/** Whatever is written here is testimony. None of it rules, selects or approves. */
export const logsRouter = router({
  create: anyone
    .input(
      inputs.writer.extend({
        slug: inputs.slug,
        scope: requiredText,
        fields: inputs.valuesByField,
        requireEvidence: inputs.valuesByField,
        problemId: problemId.optional(),
      }),
    )
    .mutation(calls(createLog)),

  set: anyone
    .input(
      writing
        .extend({
          key,
          values: inputs.byField(inputs.value).default({}),
          title: key.optional(),
          evidence,
        })
        .refine(({ values, title }) => title ?? Object.keys(values).length > 0, {
          error: 'give a value to set, such as status=open, or a title',
        }),
    )
    .mutation(({ ctx, input }) =>
      writeEntry(ctx.caller, input, {
        type: 'set',
        details: { key: input.key, title: input.title, values: Object.entries(input.values) },
      }),
    ),

  note: anyone
    .input(
      writing.extend({
        message: requiredText,
        kind: inputs.kind.default('note'),
        key: key.optional(),
        evidence,
      }),
    )
    .mutation(({ ctx, input }) =>
      writeEntry(ctx.caller, input, {
        type: 'note',
        details: { kind: input.kind, key: input.key },
      }),
    ),

  allowValue: anyone
    .input(writing.extend({ field: inputs.field, value: inputs.allowedValue }))
    .mutation(({ ctx, input }) =>
      writeEntry(ctx.caller, input, {
        type: 'vocab',
        details: { values: [[input.field, input.value]] },
      }),
    ),

  rollUp: anyone
    .input(
      writing.extend({
        message: requiredText,
        ids: z.array(id).min(1).max(500, 'must be at most 500; roll-ups can hold roll-ups'),
      }),
    )
    .mutation(({ ctx, input }) =>
      writeEntry(ctx.caller, input, {
        type: 'rollup',
        data: { children: [...new Set(input.ids)] },
      }),
    ),

  close: anyone
    .input(writing.extend({ ending: z.enum(ENDINGS), successor: inputs.slug.optional() }))
    .mutation(({ ctx, input }) =>
      writeEntry(ctx.caller, input, {
        type: 'close',
        data: { ending: input.ending },
        details: { successor: input.successor },
      }),
    ),

  list: anyone
    .input(
      z
        .object({
          problemId: problemId.optional(),
          offset: z.int().min(0).default(0),
          limit: limit.default(50),
        })
        .prefault({}),
    )
    .query(readsRows(listLogs)),

  show: anyone
    .input(
      onLog.extend({ key: key.optional(), before: z.int32().optional(), limit: limit.default(30) }),
    )
    .query(({ ctx: { readRows, ledger }, input }) =>
      readRows(async (db) => stateOf(db, await requireLog({ ...ledger, db }, input.log), input)),
    ),

  tail: anyone
    .input(
      onLog.extend({
        raw: z.boolean().default(false),
        inside: id.optional(),
        key: key.optional(),
        before: id.optional(),
        limit: limit.default(20),
      }),
    )
    .query(({ ctx: { readRows, ledger }, input }) =>
      readRows(async (db) => {
        const named = input.inside ?? input.before;
        return tailOf(db, await requireLogOf({ ...ledger, db }, input.log, named), input);
      }),
    ),

  entry: anyone.input(onLog.extend({ id })).query(({ ctx: { readRows, ledger }, input }) =>
    readRows(async (db) => {
      const log = await requireLogOf({ ...ledger, db }, input.log, input.id);
      return wholeEntry(db, log, input.id);
    }),
  ),

  /** The whole log in chit's format. */
  export: anyone
    .input(onLog)
    .query(({ ctx: { readRows, ledger }, input }) =>
      readRows(async (db) => exportChit(db, await requireLog({ ...ledger, db }, input.log))),
    ),

  since: anyone
    .input(reading)
    .query(({ ctx: { readRows, ledger }, input }) =>
      readRows((db) => entriesSince({ ...ledger, db }, input)),
    ),

  /** `since`, but it waits for a match. For longer, call it again with the cursor that it gave. */
  watch: anyone
    .input(reading.extend({ timeoutMs: z.int().min(0).max(60_000).default(30_000) }))
    .query(({ ctx, input, signal }) => waitForEntries(ctx.ledger, input, signal)),
});
