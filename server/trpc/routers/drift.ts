import { z } from 'zod';
import { acceptDrift, checkDrift, driftOf } from '@/server/memory/drift/check';
import { onProblem, text } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls } from '../resolvers';

export const driftRouter = router({
  /** Reads the project's files, so it is not for every refresh. */
  check: anyone.query(({ ctx }) => checkDrift(ctx.caller)),

  /** The same for one problem, with each of its quotes that has left the code. */
  ofProblem: anyone.input(onProblem).query(calls(driftOf)),

  /** `keys` are those of the quotes and the work that the person was shown. */
  accept: person
    .input(onProblem.extend({ keys: z.array(z.string().max(100)).min(1), note: text.default('') }))
    .mutation(calls(acceptDrift)),
});
