import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getHTTPStatusCodeFromError } from '@trpc/server/http';
import { Hono, type Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { LedgerError } from '@/server/errors';
import type { ImportReport } from '@/server/transfer/report';
import { withUpload } from '@/server/transfer/upload';
import type { Ledger } from '@/server/ledger';
import { runLong } from '@/server/long-work/run';
import { ledgerErrorOf, toTrpcError } from '@/server/trpc/errors';
import { requirePerson } from '@/server/trpc/procedures';
import { noteIfRefused } from '@/server/trpc/refusals';
import { appRouter } from '@/server/trpc/router';
import { contextOf } from './context';
import { requireOwnOrigin } from './guards';
import { refusal } from './refusal';

const PIECE_LENGTH = 64 * 1024;

/** A whole ledger may be far larger than any other request, so these stream. */
export function dataRoutes(ledger: Ledger): Hono {
  return new Hono()
    .get('/export', requireOwnOrigin, (c) => download(ledger, c, c.req.query('format') ?? 'log'))
    .post('/import', requireOwnOrigin, async (c) => c.json(await upload(ledger, c)))
    .onError((error, c) => {
      const cause = ledgerErrorOf(error);
      if (!cause) throw error;

      const status = getHTTPStatusCodeFromError(toTrpcError(cause));
      return refusal(c, status as ContentfulStatusCode, cause);
    });
}

export async function download(ledger: Ledger, c: Context, format: string): Promise<Response> {
  if (format !== 'log' && format !== 'dlg') {
    throw new LedgerError('invalid_input', 'There is no such format.', 'Ask for log or dlg.');
  }

  // Loaded late, so that the first page does not wait for every format.
  const { EXPORT_FORMATS, exportLedger } = await import('@/server/transfer/export');
  const { fileName, contentType } = EXPORT_FORMATS[format];
  const caller = { ...ledger, origin: (await contextOf(ledger, c)).origin };
  const control = { workId: c.req.query('workId'), signal: c.req.raw.signal };
  const pieces =
    format === 'dlg'
      ? [await runLong(caller, 'exportGoFormat', undefined, control)]
      : inTurns(await exportLedger(ledger.store, format));

  const body = Readable.from(pieces, { objectMode: false });
  return c.body(Readable.toWeb(body) as ReadableStream, 200, {
    'Content-Type': `${contentType}; charset=utf-8`,
    'Content-Disposition': `attachment; filename="${fileName}"`,
  });
}

/** A reader on this machine takes all that it is given at once, so nothing else would get a turn. */
async function* inTurns(lines: Iterable<string>): AsyncGenerator<string> {
  let piece = '';
  for (const line of lines) {
    piece += line;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
    await nextTurn();
  }
  yield piece;
}

export async function upload(ledger: Ledger, c: Context): Promise<ImportReport> {
  const context = await contextOf(ledger, c);

  // Before a byte is stored.
  try {
    requirePerson(context);
  } catch (error) {
    await noteIfRefused(context, error as LedgerError, { path: 'data.import' });
    throw error;
  }

  // Any spelling of the parameter but a plain "no" errs on the side of changing nothing.
  const dryRun = !['false', '0'].includes(c.req.query('dryRun') ?? 'false');
  const body = (c.req.raw.body ?? Readable.from([])) as AsyncIterable<Uint8Array>;
  const { data } = appRouter.createCaller(context);

  return withUpload(body, (file) => data.import({ file, dryRun, workId: c.req.query('workId') }));
}
