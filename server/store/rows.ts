import type { Sql } from '@prisma/client-runtime-utils';
import type { Prisma } from './generated/client';

/**
 * The plain part of Prisma's query language, which the store also runs as prepared statements.
 * Prisma's client takes several times as long to start as Node does, and longer on a query than
 * SQLite does, so folding and the commands that must start quickly ask for this type.
 *
 * What is not written here does not compile. A `Db` has all of it, and may be passed for it.
 */
export type Rows = { [Name in Prisma.ModelName as Uncapitalize<Name>]: TableOf<Name> } & {
  /** A query that is put together from pieces of `sql` is passed whole, as the only argument. */
  $queryRaw: <T>(query: TemplateStringsArray | Sql, ...values: Scalar[]) => Promise<T>;
};

type Scalar = string | number | boolean | null;

type Model<Name extends Prisma.ModelName> = Prisma.TypeMap['model'][Name];

type TableOf<Name extends Prisma.ModelName> = Table<
  Model<Name>['payload']['scalars'],
  Exclude<Model<Name>['operations']['createMany']['args']['data'], unknown[]>,
  Model<Name>['operations']['findUnique']['args']['where']
>;

interface Table<Row, New, Id> {
  findMany: <K extends keyof Row>(query?: Find<Row, K> & Page<Row>) => Promise<Pick<Row, K>[]>;
  findFirst: <K extends keyof Row>(query?: First<Row, K>) => Promise<Pick<Row, K> | null>;
  findFirstOrThrow: <K extends keyof Row>(query?: First<Row, K>) => Promise<Pick<Row, K>>;
  findUnique: <K extends keyof Row>(query: Unique<Row, Id, K>) => Promise<Pick<Row, K> | null>;
  findUniqueOrThrow: <K extends keyof Row>(query: Unique<Row, Id, K>) => Promise<Pick<Row, K>>;
  count: (query?: Some<Row>) => Promise<number>;
  create: (query: { data: New }) => Promise<Row>;
  createMany: (query: { data: New | New[] }) => Promise<Prisma.BatchPayload>;
  update: (query: One<Row, Id> & { data: Changes<Row> }) => Promise<Row>;
  updateMany: (query: Some<Row> & { data: Changes<Row> }) => Promise<Prisma.BatchPayload>;
  upsert: (query: One<Row, Id> & { create: New; update: Changes<Row> }) => Promise<Row>;
  delete: (query: One<Row, Id>) => Promise<Row>;
  deleteMany: (query?: Some<Row>) => Promise<Prisma.BatchPayload>;
}

/** Named, because the compiler overlooks an unknown key that comes in a variable or a spread. */
type Without<Key extends string> = Partial<Record<Key, never>>;

type Test<Value> = { not?: Value } & Partial<Record<'in' | 'notIn', NonNullable<Value>[]>> &
  Partial<Record<'gt' | 'gte' | 'lt' | 'lte', NonNullable<Value>>> &
  Without<'equals' | 'contains' | 'startsWith' | 'endsWith'>;

export type Where<Row> = { [K in keyof Row]?: Row[K] | Test<Row[K]> } & Without<
  'AND' | 'OR' | 'NOT'
>;

export type Changes<Row> = {
  [K in keyof Row]?: Row[K] | (Row[K] extends number ? { increment: number } : never);
};

type Order<Row> = Partial<Record<keyof Row, 'asc' | 'desc'>>;
type Ordered<Row> = { orderBy: Order<Row> | Order<Row>[] };
type Page<Row> = (Ordered<Row> & { take?: number }) | Without<'orderBy' | 'take'>;

type Plain = Without<'include' | 'omit' | 'skip' | 'cursor' | 'distinct' | 'limit'>;
type Some<Row> = { where?: Where<Row> } & Plain;
/** Of Prisma's `Id`, the keys that are no column are relations and compound ids (`stream_chart`). */
type One<Row, Id> = { where: Where<Row> & Id & Without<Relation<Row, Id>> } & Plain;
type Relation<Row, Id> = Exclude<keyof Id & string, keyof Row | `${string}_${string}`>;

type Selected<K extends PropertyKey> = { select?: Record<K, true> };
type Find<Row, K extends keyof Row> = Some<Row> & Selected<K>;
type First<Row, K extends keyof Row> = Find<Row, K> & Partial<Ordered<Row>>;
type Unique<Row, Id, K extends keyof Row> = One<Row, Id> & Selected<K>;
