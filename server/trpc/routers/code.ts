import { z } from 'zod';
import { changeGovernedPaths } from '@/server/memory/governed/change';
import { pathsOfRecord } from '@/server/memory/governed/paths';
import { whyOf } from '@/server/memory/governed/why';
import { onRecord, requiredText } from '../inputs';
import { anyone, router } from '../procedures';
import { calls } from '../resolvers';

/** Absolute, or from the working directory. */
const path = requiredText.max(1000).regex(/^\P{Cc}*$/u, 'must have no control characters');
const paths = z.array(path).max(1000).default([]);

export const codeRouter = router({
  /** The standing decisions that govern a file, a folder or `file:line`, nearest first. */
  why: anyone
    .input(z.object({ place: path, limit: z.int().min(1).max(100).default(10) }))
    .query(calls(whyOf)),

  paths: anyone
    .input(onRecord)
    .query(({ ctx, input }) =>
      ctx.readRows((db) => pathsOfRecord(db, ctx.caller.project, input.id)),
    ),

  /** Adds and removes paths and globs. Without a key, only on an agent's record. */
  govern: anyone
    .input(onRecord.extend({ add: paths, remove: paths, restore: paths }))
    .mutation(calls(changeGovernedPaths)),
});
