import { z } from 'zod';
import {
  go,
  resumeCycle,
  startCycle,
  startProposals,
  stopWaiting,
} from '@/server/rounds/cycle/start';
import { debateProgress } from '@/server/views/progress';
import { model, onProblem } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, writes } from '../resolvers';

const withRounds = onProblem.extend({ rounds: z.int().min(1).max(3).optional(), model });

export const roundsRouter = router({
  start: anyone.input(withRounds).mutation(calls(startCycle)),

  /** Everything that needs no person, as far as the final proposal. It selects nothing. */
  go: anyone.input(withRounds.extend({ propose: z.boolean().optional() })).mutation(calls(go)),

  propose: anyone.input(onProblem.extend({ model })).mutation(calls(startProposals)),

  /** Goes on after a failure, or without the reviewers that the rounds are waiting for. */
  continue: person.input(onProblem).mutation(calls(resumeCycle)),

  stopWaiting: person.input(onProblem).mutation(writes(stopWaiting)),

  progress: anyone
    .input(onProblem)
    .query(({ ctx, input }) => ctx.readRows((db) => debateProgress(db, input.problemId))),
});
