import { z } from 'zod';
import { RECORD_STATUSES, VOICES } from '@/server/memory/types';
import { searchWithPaths } from '@/server/search/by-path';
import { shortSummariser } from '@/server/search/short-summary';
import { decisionsBearingOn, foremost } from '@/server/search/bearing';
import { sentPrecedentsOf } from '@/server/search/sent-precedents';
import { id, onProblem, rawText } from '../inputs';
import { anyone, router } from '../procedures';
import { readsBy } from '../resolvers';

export const searchRouter = router({
  find: anyone
    .input(
      z.object({
        query: rawText,
        limit: z.int().min(1).max(100).default(20),
        typing: z.boolean().optional(),
        domain: rawText.optional(),
        statuses: z.array(z.enum(RECORD_STATUSES)).optional(),
        voices: z.array(z.enum(VOICES)).optional(),
      }),
    )
    .query(({ ctx, input }) =>
      ctx.readRows((db) => searchWithPaths(db, ctx.caller.project, input)),
    ),

  /** For a problem that is being written. One that exists gives its id, so as not to find itself. */
  precedents: anyone
    .input(
      z.object({ title: rawText, context: rawText.default(''), exceptProblemId: id.optional() }),
    )
    .query(({ ctx, input: { exceptProblemId: number = 0, ...draft } }) =>
      ctx.readRows(async (db) => {
        const own = await db.problem.findMany({ where: { number }, select: { uid: true } });
        const except = own.map(({ uid }) => uid);
        const all = await decisionsBearingOn(db, ctx.ledger.project, { drafts: [draft], except });
        const summarise = await shortSummariser(db);
        return foremost(all, { governing: 3, byWords: 4 }).map(({ record }) => summarise(record));
      }),
    ),

  sentPrecedents: anyone.input(onProblem).query(readsBy('problemId', sentPrecedentsOf)),
});
