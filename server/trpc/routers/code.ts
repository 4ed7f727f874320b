import { z } from 'zod';
import { requiredText } from '../inputs';
import { anyone, router } from '../procedures';

/** Absolute, or from the working directory. */
const path = requiredText.max(1000).regex(/^\P{Cc}*$/u, 'must have no control characters');
const paths = z.array(path).max(1000).default([]);

export const codeRouter = router({
  /** Adds and removes paths and globs. Without a key, only on an agent's record. */
  govern: anyone
    .input(z.object({ id: requiredText.max(100), add: paths, remove: paths }))
    .mutation(async ({ ctx, input }) =>
      (await import('@/server/memory/governed/change')).changeGovernedPaths(ctx.caller, input),
    ),
});
