import path from 'node:path';
import { z } from 'zod';
import { usualAdrFolder } from '@/server/adr/usual-folder';
import { runLong } from '@/server/long-work/run';
import { followed, id, requiredText } from '../inputs';
import { anyone, person, router } from '../procedures';

const choice = z.object({ problemId: id.optional() });

// The parsers are loaded when they are needed, so that no other command waits for them.
export const adrRouter = router({
  /** A folder of ADRs on this machine, or one file. `path` may be relative to the project's root. */
  import: person
    .input(z.object({ path: requiredText, dryRun: z.boolean().default(false), ...followed }))
    .mutation(({ ctx, input: { workId, ...input } }) => {
      const place = path.resolve(ctx.ledger.project.root, input.path);
      return runLong(ctx.caller, 'importAdrs', { ...input, path: place }, { workId });
    }),

  /** A folder of the project that has ADRs, while none has been imported. */
  offer: anyone.query(async ({ ctx }) => {
    const { adrOffer } = await import('@/server/adr/offer');
    return ctx.readRows((db) => adrOffer(db, ctx.ledger.project.root));
  }),

  /** Every approved decision as MADR, or one with its neighbours. Nothing is written. */
  documents: anyone.input(choice.default({})).query(async ({ ctx, input }) => {
    const { documentsOf } = await import('@/server/adr/write/export');
    return ctx.read((db) => documentsOf(db, input));
  }),

  /** Where the project keeps its ADRs, relative to its root. */
  folder: anyone.query(({ ctx }) => usualAdrFolder(ctx.ledger.project.root)),

  /** `folder` may be relative to the project's root. */
  export: person
    .input(choice.extend({ folder: requiredText, ...followed }))
    .mutation(({ ctx, input: { workId, ...input } }) => {
      const folder = path.resolve(ctx.ledger.project.root, input.folder);
      return runLong(ctx.caller, 'exportAdrs', { ...input, folder }, { workId });
    }),
});
