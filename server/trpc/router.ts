import { router } from './procedures';
import { jobsRouter } from './routers/jobs';
import { ledgerRouter } from './routers/ledger';
import { settingsRouter } from './routers/settings';
import { usageRouter } from './routers/usage';

/** The one API. Every face calls this and nothing else. */
export const appRouter = router({
  ledger: ledgerRouter,
  jobs: jobsRouter,
  usage: usageRouter,
  settings: settingsRouter,
});

export type AppRouter = typeof appRouter;
