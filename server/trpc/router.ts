import { setImmediate as nextTurn } from 'node:timers/promises';
import { lazy } from '@trpc/server';
import { router } from './procedures';

/** The one API. Every face calls this and nothing else. A command loads only the part it calls. */
export const appRouter = router({
  ledger: lazy(() => import('./routers/ledger')),
  settings: lazy(() => import('./routers/settings')),
  problems: lazy(() => import('./routers/problems')),
  alternatives: lazy(() => import('./routers/alternatives')),
  primary: lazy(() => import('./routers/primary')),
  reviews: lazy(() => import('./routers/reviews')),
  challenges: lazy(() => import('./routers/challenges')),
  rounds: lazy(() => import('./routers/rounds')),
  board: lazy(() => import('./routers/board')),
  decisions: lazy(() => import('./routers/decisions')),
  records: lazy(() => import('./routers/records')),
  elen: lazy(() => import('./routers/elen')),
  adr: lazy(() => import('./routers/adr')),
  code: lazy(() => import('./routers/code')),
  drift: lazy(() => import('./routers/drift')),
  sending: lazy(() => import('./routers/sending')),
  jobs: lazy(() => import('./routers/jobs')),
  limits: lazy(() => import('./routers/limits')),
  usage: lazy(() => import('./routers/usage')),
  data: lazy(() => import('./routers/data')),
  longWork: lazy(() => import('./routers/long-work')),
  sync: lazy(() => import('./routers/sync')),
  conflicts: lazy(() => import('./routers/conflicts')),
  charts: lazy(() => import('./routers/charts')),
  logs: lazy(() => import('./routers/logs')),
  audit: lazy(() => import('./routers/audit')),
  verification: lazy(() => import('./routers/verification')),
  bundles: lazy(() => import('./routers/bundles')),
  telemetry: lazy(() => import('./routers/telemetry')),
  retention: lazy(() => import('./routers/retention')),
  redactions: lazy(() => import('./routers/redactions')),
  search: lazy(() => import('./routers/search')),
  compat: lazy(() => import('./routers/compat')),
});

export type AppRouter = typeof appRouter;

/** For a process that lives long: no call then waits for its code, or finds it gone after an update. */
export async function loadWholeRouter(): Promise<void> {
  for (const part of Object.values(appRouter._def.lazy)) {
    await part.load();
    await nextTurn();
  }
}
