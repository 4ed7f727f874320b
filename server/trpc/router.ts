import { router } from './procedures';
import { ledgerRouter } from './routers/ledger';

/** The one API. Every face calls this and nothing else. */
export const appRouter = router({
  ledger: ledgerRouter,
});

export type AppRouter = typeof appRouter;
