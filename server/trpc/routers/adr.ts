import path from 'node:path';
import { z } from 'zod';
import { usualAdrFolder } from '@/server/adr/write/usual-folder';
import type { Db } from '@/server/store/db';
import { requireNonePending } from '@/server/store/tombstones';
import type { AdrDocument } from '@/server/adr/write/render';
import { absolutePath, id, requiredText } from '../inputs';
import { anyone, person, router } from '../procedures';

const choice = z.object({ problemId: id.optional() });

// The parsers are loaded when they are needed, so that no other command waits for them.
async function documentsOf(db: Db, problemId: number | undefined): Promise<AdrDocument[]> {
  const { adrDocuments } = await import('@/server/adr/write/documents');
  await requireNonePending(db);
  return adrDocuments(db, problemId);
}

export const adrRouter = router({
  /** A folder of ADRs on this machine, or one Markdown file. */
  import: person
    .input(z.object({ path: absolutePath, dryRun: z.boolean().default(false) }))
    .mutation(async ({ ctx, input }) => {
      const { importAdrs } = await import('@/server/adr/import');
      return importAdrs(ctx.caller, input);
    }),

  /** Every approved decision as MADR, or one with its neighbours. Nothing is written. */
  documents: anyone
    .input(choice.default({}))
    .query(({ ctx, input }) => ctx.read((db) => documentsOf(db, input.problemId))),

  /** Where the project keeps its ADRs, relative to its root. */
  folder: anyone.query(({ ctx }) => usualAdrFolder(ctx.ledger.project.root)),

  /** `folder` may be relative to the project's root. */
  export: person.input(choice.extend({ folder: requiredText })).mutation(async ({ ctx, input }) => {
    const { writeAdrs } = await import('@/server/adr/write/write-folder');
    const documents = await ctx.read((db) => documentsOf(db, input.problemId));
    return writeAdrs(path.resolve(ctx.ledger.project.root, input.folder), documents);
  }),
});
