import { z } from 'zod';
import manifest from '@/package.json';
import { occasionsIn } from '@/server/call-backs/occasions';
import { shownCommand } from '@/server/config/shown-command';
import { latestRedaction, watchHeadAndRedactions } from '@/server/redaction/latest';
import { checkForUpdates } from '@/server/updates/check';
import { anyone, person, router } from '../procedures';

export const ledgerRouter = router({
  info: anyone.query(async ({ ctx }) => {
    const { project, store } = ctx.ledger;
    const identity = await store.readRows((db) => db.identity.findFirstOrThrow());

    return {
      ledgerId: identity.id,
      projectName: project.name,
      projectRoot: project.root,
      ledgerFile: project.ledgerFile,
      version: manifest.version,
      licence: manifest.license,
      /** When it changes, drop whatever was read before. */
      lastRedaction: await latestRedaction(project),
      signedIn: ctx.origin.authority === 'person',
      signInCommand: shownCommand(project, 'open'),
    };
  }),

  /** A mutation, so that nothing asks in the background or on a refresh. */
  checkForUpdates: person.mutation(() => checkForUpdates(manifest)),

  /** What to call the person back for since `after`, an earlier `cursor`. Nothing without one. */
  occasions: anyone
    .input(z.object({ after: z.int().min(0).optional() }))
    .query(async ({ ctx, input }) => {
      const cursor = await ctx.ledger.store.head();
      const range = { after: input.after ?? cursor, upTo: cursor };
      return { cursor, occasions: await occasionsIn(ctx.ledger, range) };
    }),

  /** Yields on connecting, and whenever any process has written to the log or redacted. */
  changes: anyone.subscription(async function* ({ ctx, signal }) {
    for await (const seq of watchHeadAndRedactions(ctx.ledger, signal)) yield { seq };
  }),
});
