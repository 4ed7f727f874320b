import { router } from './procedures';
import { ledgerRouter } from './routers/ledger';
import { settingsRouter } from './routers/settings';

/** The one API. Every face calls this and nothing else. */
export const appRouter = router({
  ledger: ledgerRouter,
  settings: settingsRouter,
});

export type AppRouter = typeof appRouter;
