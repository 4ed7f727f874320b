import { z } from 'zod';
import { resumeCycle, startCycle, stopWaiting } from '@/server/rounds/cycle/start';
import { debateProgress } from '@/server/views/progress';
import { model, onProblem } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, writes } from '../resolvers';

export const roundsRouter = router({
  start: anyone
    .input(onProblem.extend({ rounds: z.int().min(1).max(3).optional(), model }))
    .mutation(calls(startCycle)),

  /** Goes on after a failure, or without the reviewers that the rounds are waiting for. */
  continue: person.input(onProblem).mutation(calls(resumeCycle)),

  stopWaiting: person.input(onProblem).mutation(writes(stopWaiting)),

  progress: anyone
    .input(onProblem)
    .query(({ ctx, input }) => ctx.readRows((db) => debateProgress(db, input.problemId))),
});
