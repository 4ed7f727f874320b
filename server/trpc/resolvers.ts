import type { Project } from '@/server/config/project';
import type { JobCaller } from '@/server/jobs/caller';
import type { Db } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';

// Most procedures only hand their input to one query or command.

type Resolver<Input, T> = (call: { ctx: { caller: JobCaller }; input: Input }) => Promise<T>;

export function reads<Input, T>(query: (db: Db, input: Input) => Promise<T>): Resolver<Input, T> {
  return ({ ctx, input }) => ctx.caller.store.read((db) => query(db, input));
}

export function readsRows<Input, T>(
  query: (db: Rows, input: Input) => Promise<T>,
): Resolver<Input, T> {
  return ({ ctx, input }) => ctx.caller.store.readRows((db) => query(db, input));
}

/** For a query that takes one field of the input. */
export function readsBy<Field extends string, Value, T>(
  field: Field,
  query: (db: Db, value: Value) => Promise<T>,
): Resolver<Record<Field, Value>, T> {
  return reads((db, input: Record<Field, Value>) => query(db, input[field]));
}

export function writes<Input, T>(
  command: (tx: Transaction, input: Input) => Promise<T>,
): Resolver<Input, T> {
  return ({ ctx: { caller }, input }) =>
    caller.store.write(caller.origin, (tx) => command(tx, input));
}

/** For work that opens its own transactions, because it also reads files or starts a job. */
export function calls<Input, T>(
  work: (caller: JobCaller, input: Input) => Promise<T>,
): Resolver<Input, T> {
  return ({ ctx, input }) => work(ctx.caller, input);
}

/** For a command whose input is first completed from the project's files, outside the lock. */
export function writesAfter<Input, T>(
  complete: (project: Project, input: Input) => Input,
  command: (tx: Transaction, input: Input) => Promise<T>,
): Resolver<Input, T> {
  return ({ ctx, input }) => writes(command)({ ctx, input: complete(ctx.caller.project, input) });
}
