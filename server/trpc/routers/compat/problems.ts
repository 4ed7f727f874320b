import { goCost } from '@/server/go-api/cost';
import { goDetail } from '@/server/go-api/detail';
import { goSettings } from '@/server/go-api/settings';
import { goAgents } from '@/server/go-api/setup';
import { goProblemStatus } from '@/server/go-api/status';
import { goSummaries } from '@/server/go-api/summary';
import { requireProblem } from '@/server/problems/find';
import { onProblem } from '../../inputs';
import { putOffProblems } from '@/server/usage-limits/view';
import { anyone } from '../../procedures';
import { namedOrLast, onLastProblem } from './last-problem';

export const problemProcedures = {
  problems: anyone.query(({ ctx }) => ctx.readRows(goSummaries)),

  state: anyone.query(async ({ ctx }) => ({
    settings: goSettings(ctx.settings()),
    problems: await ctx.readRows(async (db) =>
      goSummaries(db, { withNeedsYou: true, putOff: await putOffProblems(db, ctx.ledger.project) }),
    ),
    ledger: ctx.ledger.project.ledgerFile,
    agents: goAgents(),
  })),

  detail: anyone.input(onProblem).query(({ ctx, input }) => goDetail(ctx.caller, input.problemId)),

  status: anyone
    .input(onLastProblem.prefault({}))
    .query(({ ctx, input }) => goProblemStatus(ctx.caller, namedOrLast(ctx.settings(), input))),

  cost: anyone.input(onLastProblem.prefault({})).query(({ ctx, input }) => {
    const problemId = namedOrLast(ctx.settings(), input);
    return ctx.read(async (db) => goCost(db, await requireProblem(db, problemId)));
  }),
};
