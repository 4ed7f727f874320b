import { Hono, type Context, type MiddlewareHandler } from 'hono';
import type { Ledger } from '@/server/ledger';
import { appRouter } from '@/server/trpc/router';
import { contextOf } from '../context';
import { download, upload } from '../data';
import { limitRequestSize, requireLedgerHeaderToRead, requireOwnOrigin } from '../guards';
import { failure } from './failure';
import { readFields, readId, readJson, type RestCall, type RestRoutes } from './route';
import { guardedReads, routes } from './routes';

/** The Go program's HTTP API. */
export function restApp(ledger: Ledger): Hono {
  const app = new Hono().use(requireOwnOrigin).onError(failure);

  function serve(table: RestRoutes, guard: MiddlewareHandler): void {
    for (const [route, answer] of Object.entries(table)) {
      const [method, path] = route.split(' ') as [string, string];
      app.on(method, path, guard, async (c) => c.json(await answer(await callOf(ledger, c))));
    }
  }

  serve(routes, limitRequestSize);
  serve(guardedReads, requireLedgerHeaderToRead);

  // A whole ledger streams, and has a size limit of its own.
  app.get('/export', (c) => download(ledger, c, 'dlg'));
  app.post('/import', async (c) => c.json({ ok: true, report: await upload(ledger, c) }));

  return refuseTheRest(app);
}

async function callOf(ledger: Ledger, c: Context): Promise<RestCall> {
  const json = readJson(await c.req.arrayBuffer());
  const param = (name: string): string => c.req.param(name) ?? '';

  return {
    api: appRouter.createCaller(await contextOf(ledger, c)),
    param,
    id: (name) => readId(param(name)),
    query: c.req.query(),
    json,
    fields: (shape) => readFields(json, shape),
  };
}

/** In plain text, as Go's own router does. */
function refuseTheRest(app: Hono): Hono {
  const served = app.routes.filter(({ method }) => method !== 'ALL');

  for (const path of new Set(served.map((route) => route.path))) {
    const methods = served.filter((route) => route.path === path).map(({ method }) => method);
    const Allow = [...new Set(methods)].sort().join(', ');
    app.all(path, (c) => c.text('Method Not Allowed\n', 405, { Allow }));
  }
  return app.all('*', (c) => c.text('404 page not found\n', 404));
}
