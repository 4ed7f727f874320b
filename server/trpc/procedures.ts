import { initTRPC } from '@trpc/server';
import { withWayBack } from '@/server/backups/condition';
import { readSettings, type Settings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import type { Db } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import type { Context } from './context';
import { ledgerErrorOf, toTrpcError } from './errors';
import { noteIfRefused } from './refusals';

interface Meta {
  authority: 'anyone' | 'person';
}

const trpc = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    // Stack traces would give away local paths.
    isDev: false,
    sse: { ping: { enabled: true, intervalMs: 5000 } },
    errorFormatter({ shape, error }) {
      const cause = ledgerErrorOf(error);
      const ledger = cause && { code: cause.code, fix: cause.fix };
      return { ...shape, data: { ...shape.data, ledger } };
    },
  });

export const { router, createCallerFactory } = trpc;

const procedure = trpc.procedure.use(async ({ ctx, next, path, getRawInput }) => {
  const { ledger, origin } = ctx;
  const { project, store, jobs } = ledger;
  const result = await next({
    ctx: {
      caller: { project, store, jobs, origin },
      read: <T>(query: (db: Db) => Promise<T>) => store.read(query),
      readRows: <T>(query: (rows: Rows) => Promise<T>) => store.readRows(query),
      write: <T>(command: (tx: Transaction) => Promise<T>) => store.write(origin, command),
      writeRows: <T>(command: (tx: RowsTransaction) => Promise<T>) =>
        store.writeRows(origin, command),
      /** The settings are read before the lock is taken. */
      writeWithSettings: <Input, T>(
        command: (tx: Transaction, settings: Settings, input: Input) => Promise<T>,
        input: Input,
      ) => {
        const settings = readSettings(project);
        return store.write(origin, (tx) => command(tx, settings, input));
      },
      settings: () => readSettings(project),
    },
  });

  const cause = result.ok ? null : ledgerErrorOf(result.error);
  if (!cause) return result;

  await noteIfRefused(ctx, cause, { path, getRawInput });
  throw toTrpcError(withWayBack(project, cause));
});

/** Reading, and adding testimony. Without a key, whatever is written is an agent's. */
export const anyone = procedure.meta({ authority: 'anyone' }).use(({ ctx, type, path, next }) => {
  // What such a run was refused still belongs in the audit trail.
  if (!ctx.onlyReads || type !== 'mutation' || path === 'audit.noteRefusal') return next();

  throw new LedgerError(
    'refused',
    'This command descends from an analysis or a review that dlg started, which may only read.',
    'Say it in your answer, which is recorded.',
  );
});

/** Deciding, editing, deleting, sending and changing settings. */
export const person = procedure.meta({ authority: 'person' }).use(({ ctx, next }) => {
  requirePerson(ctx);
  return next();
});

export function requirePerson({ origin, ledger: { project } }: Context): void {
  if (origin.authority === 'person') return;

  throw new LedgerError(
    'forbidden',
    'Only the person can do this, and the request carried no valid key.',
    `To sign a browser in, run \`${shownCommand(project, 'open')}\`. ` +
      `A script needs a key from \`${shownCommand(project, 'keys', 'create', 'script')}\`, ` +
      'in DLG_KEY or as a bearer token.',
  );
}
