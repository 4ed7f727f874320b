import path from 'node:path';
import { z } from 'zod';
import { usualAdrFolder } from '@/server/adr/usual-folder';
import type { Choice } from '@/server/adr/write/documents';
import type { AdrOverview } from '@/server/adr/write/overview';
import type { AdrSource } from '@/server/adr/write/write-folder';
import type { Db } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import { requireNonePending } from '@/server/store/tombstones';
import type { AdrDocument } from '@/server/adr/write/render';
import { id, requiredText } from '../inputs';
import { anyone, person, router } from '../procedures';

const choice = z.object({ problemId: id.optional() });

// The parsers are loaded when they are needed, so that no other command waits for them.
async function documentsOf(db: Db, chosen: Choice): Promise<AdrDocument[]> {
  const { adrDocuments } = await import('@/server/adr/write/documents');
  await requireNonePending(db);
  return adrDocuments(db, chosen);
}

async function overviewOf(db: Rows): Promise<AdrOverview> {
  const { adrOverview } = await import('@/server/adr/write/overview');
  await requireNonePending(db);
  return adrOverview(db);
}

async function lackingIn(db: Rows, heads: string[]): Promise<string[]> {
  const { lackingEvents } = await import('@/server/adr/write/overview');
  return lackingEvents(db, heads);
}

export const adrRouter = router({
  /** A folder of ADRs on this machine, or one file. `path` may be relative to the project's root. */
  import: person
    .input(z.object({ path: requiredText, dryRun: z.boolean().default(false) }))
    .mutation(async ({ ctx, input }) => {
      const { importAdrs } = await import('@/server/adr/import');
      return importAdrs(ctx.caller, {
        ...input,
        path: path.resolve(ctx.ledger.project.root, input.path),
      });
    }),

  /** A folder of the project that has ADRs, while none has been imported. */
  offer: anyone.query(async ({ ctx }) => {
    const { adrOffer } = await import('@/server/adr/offer');
    return ctx.readRows((db) => adrOffer(db, ctx.ledger.project.root));
  }),

  /** Every approved decision as MADR, or some, or one with its neighbours. Nothing is written. */
  documents: anyone
    .input(choice.extend({ problemIds: z.array(id).max(1000).optional() }).default({}))
    .query(({ ctx, input }) => ctx.read((db) => documentsOf(db, input))),

  /** Where every decision stands, from which an export tells what it must write. */
  overview: anyone.query(({ ctx }) => ctx.readRows(overviewOf)),

  /** Of the events that files were written from, those that this copy of the ledger does not have. */
  lacking: anyone
    .input(z.object({ heads: z.array(z.string()).max(1000) }))
    .query(({ ctx, input }) => ctx.readRows((db) => lackingIn(db, input.heads))),

  /** Where the project keeps its ADRs, relative to its root. */
  folder: anyone.query(({ ctx }) => usualAdrFolder(ctx.ledger.project.root)),

  /** `folder` may be relative to the project's root. */
  export: person.input(choice.extend({ folder: requiredText })).mutation(async ({ ctx, input }) => {
    const { writeAdrs } = await import('@/server/adr/write/write-folder');
    const source: AdrSource = {
      root: ctx.ledger.project.root,
      overview: () => ctx.readRows(overviewOf),
      documents: (problemIds) => ctx.read((db) => documentsOf(db, { problemIds })),
      lacking: (heads) => ctx.readRows((db) => lackingIn(db, heads)),
    };
    return writeAdrs(path.resolve(ctx.ledger.project.root, input.folder), source, input.problemId);
  }),
});
