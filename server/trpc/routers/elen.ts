import { elenInputs } from '@/server/memory/elen/inputs';
import { searchPrecedents, suggest } from '@/server/memory/elen/matching';
import { competencyOf, consolidationOf, contextOf, countsOf } from '@/server/memory/elen/overviews';
import { elenRecordOf, expand } from '@/server/memory/elen/records';
import { surveyRecords } from '@/server/memory/survey';
import { commitRecord, supersedeRecord, withNamedCode } from '@/server/memory/write';
import { anyone, router } from '../procedures';
import { readsBy, readsRows, writesAfter } from '../resolvers';

/** decisiontrail's ten tools, with its inputs and outputs. */
export const elenRouter = router({
  commit: anyone
    .input(elenInputs.commit)
    .mutation(
      writesAfter(withNamedCode, async (tx, input) =>
        elenRecordOf(tx.db, await commitRecord(tx, input)),
      ),
    ),

  logDecision: anyone.input(elenInputs.logDecision).mutation(({ ctx, input }) => {
    const record = withNamedCode(ctx.caller.project, {
      ...input,
      text: input.text ?? input.answer,
    });
    return ctx.write(async (tx) => elenRecordOf(tx.db, await commitRecord(tx, record)));
  }),

  supersede: anyone
    .input(elenInputs.supersede)
    .mutation(
      writesAfter(withNamedCode, async (tx, input) =>
        elenRecordOf(tx.db, await supersedeRecord(tx, input)),
      ),
    ),

  expand: anyone.input(elenInputs.expand).query(readsBy('id', expand)),

  suggest: anyone.input(elenInputs.search).query(readsRows(suggest)),

  searchPrecedents: anyone.input(elenInputs.search).query(readsRows(searchPrecedents)),

  getContext: anyone.query(async ({ ctx }) => contextOf(await ctx.readRows(surveyRecords))),

  status: anyone.query(async ({ ctx }) => ({
    database_path: ctx.ledger.project.ledgerFile,
    counts: countsOf(await ctx.readRows(surveyRecords)),
  })),

  getCompetency: anyone.query(async ({ ctx }) => competencyOf(await ctx.readRows(surveyRecords))),

  consolidate: anyone.query(async ({ ctx }) => consolidationOf(await ctx.readRows(surveyRecords))),
});
