import { z } from 'zod';
import { readDay } from '@/server/memory/days';
import { summaryOf } from '@/server/memory/find';
import { listDomains, listRecords, recordWithChain } from '@/server/memory/list';
import { setDomain } from '@/server/memory/problem-memory';
import { revisitRecord } from '@/server/memory/revisit';
import { DEFAULT_DOMAIN, RECORD_STATUSES, VOICES } from '@/server/memory/types';
import { upkeepOf } from '@/server/memory/upkeep';
import { commitRecord, supersedeRecord, withNamedCode } from '@/server/memory/write';
import { onProblem, onRecord, rawText, requiredText, seen, text, typedDay } from '../inputs';
import { anyone, person, router } from '../procedures';
import { reads, readsBy, writes, writesAfter } from '../resolvers';

const domain = text
  .max(100, 'must be at most 100 characters')
  .overwrite((value) => value.replaceAll(/\s+/g, ' '));

const lines = z.array(text).overwrite((all) => all.filter(Boolean));

const newRecord = z.object({
  text: requiredText,
  constraints: lines.default([]),
  evidence: lines.default([]),
  domain: domain.transform((value) => value || undefined).optional(),
});

const limit = z.int().min(1).max(1000).default(50);

export const recordsRouter = router({
  list: anyone
    .input(
      z
        .object({
          domain: z.string().optional(),
          status: z.enum(RECORD_STATUSES).optional(),
          voice: z.enum(VOICES).optional(),
          cursor: z.int32().min(0).nullish(),
          limit,
        })
        .prefault({}),
    )
    .query(reads(listRecords)),

  domains: anyone.query(({ ctx }) => ctx.read(listDomains)),

  get: anyone.input(onRecord).query(readsBy('id', recordWithChain)),

  /** Near-duplicates and stale records. */
  upkeep: anyone
    .input(z.object({ domain: z.string().optional(), limit }).prefault({}))
    .query(reads(upkeepOf)),

  /** With a key it is the person's decision; without, an agent's testimony. */
  commit: anyone
    .input(newRecord)
    .mutation(
      writesAfter(withNamedCode, async (tx, input) => summaryOf(await commitRecord(tx, input))),
    ),

  /** Without a key, only of an agent's record. */
  supersede: anyone
    .input(newRecord.extend(onRecord.shape))
    .mutation(
      writesAfter(withNamedCode, async (tx, input) => summaryOf(await supersedeRecord(tx, input))),
    ),

  /** Opens any record as a problem, which supersedes it when approved. */
  revisit: person
    .input(onRecord.extend({ reason: text.default('') }))
    .mutation(writes(revisitRecord)),

  setDomain: person
    .input(
      onProblem.extend({
        domain: domain.overwrite((value) => value || DEFAULT_DOMAIN),
        seen: seen({ domain: rawText }),
      }),
    )
    .mutation(writes(setDomain)),

  /** The ISO day that a typed date means, or why it means none, for showing before it is used. */
  readDay: anyone.input(z.object({ typed: typedDay })).query(({ input }) => readDay(input.typed)),
});
