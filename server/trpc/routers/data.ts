import { z } from 'zod';
import { runLong } from '@/server/long-work/run';
import { goLedgerFile, goLedgerOffer } from '@/server/transfer/go/beside';
import { leftOutOfGoFormat } from '@/server/transfer/go/left-out';
import { absolutePath, followed } from '../inputs';
import { slug } from '../log-inputs';
import { anyone, person, router } from '../procedures';

const importing = z.object({ dryRun: z.boolean().default(false), ...followed });

/** Exports and uploads stream, so they have addresses of their own, under /data. */
export const dataRouter = router({
  /** A file on this machine: an export of ours or of the Go program, or its ledger.db. */
  import: person
    .input(importing.extend({ file: absolutePath, slug: slug.optional() }))
    .mutation(({ ctx, input }) => runLong(ctx.caller, 'importFile', input, input)),

  /** Null unless a Go ledger lies beside ours, with problems that have not been imported. */
  goLedger: anyone.query(({ ctx }) => ctx.read((db) => goLedgerOffer(db, ctx.ledger.project))),

  leftOutOfGoFormat: anyone.query(({ ctx }) => ctx.readRows(leftOutOfGoFormat)),

  importGoLedger: person
    .input(importing)
    .mutation(({ ctx, input }) =>
      runLong(
        ctx.caller,
        'importFile',
        { ...input, file: goLedgerFile(ctx.ledger.project) },
        input,
      ),
    ),
});
