import path from 'node:path';
import { z } from 'zod';
import { goLedgerFile, goLedgerOffer } from '@/server/transfer/go/beside';
import { importFile } from '@/server/transfer/import-file';
import { slug } from '../log-inputs';
import { anyone, person, router } from '../procedures';

const importing = z.object({ dryRun: z.boolean().default(false) });
const file = z.string().refine((value) => path.isAbsolute(value), 'must be an absolute path');

/** Exports and uploads stream, so they have addresses of their own, under /data. */
export const dataRouter = router({
  /** A file on this machine: an export of ours or of the Go program, or its ledger.db. */
  import: person
    .input(importing.extend({ file, slug: slug.optional() }))
    .mutation(({ ctx, input }) => importFile(ctx.caller, input)),

  /** Null unless a Go ledger lies beside ours, with problems that have not been imported. */
  goLedger: anyone.query(({ ctx }) => ctx.read((db) => goLedgerOffer(db, ctx.ledger.project))),

  importGoLedger: person
    .input(importing)
    .mutation(({ ctx, input }) =>
      importFile(ctx.caller, { ...input, file: goLedgerFile(ctx.ledger.project) }),
    ),
});
