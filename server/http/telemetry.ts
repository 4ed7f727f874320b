import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { isReportingToken, REPORTS_PATH } from '@/server/telemetry/connection';
import { receiveReports } from '@/server/telemetry/receive';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { Ledger } from '@/server/ledger';
import { bearerOf } from './context';
import { limitRequestSize } from './guards';
import { refusal } from './refusal';

/** OTLP's own address for logs. It takes the reporting token alone, which nothing else accepts. */
export function telemetryRoutes(ledger: Ledger): Hono {
  return new Hono()
    .post(REPORTS_PATH, requireToken(ledger), limitRequestSize, async (c) => {
      await receiveReports(ledger, await c.req.json().catch(() => null));
      return c.json({});
    })
    .onError((error, c) => {
      if (!(error instanceof LedgerError)) throw error;

      // An OTLP exporter tries again after a 503, and never after a 400.
      return refusal(c, error.code === 'invalid_input' ? 400 : 503, error);
    });
}

function requireToken({ project }: Ledger): MiddlewareHandler {
  return async (c: Context, next) => {
    if (isReportingToken(project, bearerOf(c) ?? '')) return next();

    const cause = 'The request carried no valid reporting token.';
    const fix = `Get a settings file with one: ${shownCommand(project, 'agent', 'connect', 'claude')}`;
    return refusal(c, 401, new LedgerError('forbidden', cause, fix));
  };
}
