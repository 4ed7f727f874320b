import type { Project } from '@/server/config/project';
import type { Db } from '@/server/store/db';
import type { AuditRow } from './row';

/** One moment of one project. */
export interface Reading {
  db: Db;
  project: Project;
}

/** A problem with its jobs, or one job. */
export interface Scope {
  problemUid: string | null;
  streams: string[];
}

export interface Slice {
  /** Null for the whole ledger. */
  scope: Scope | null;
  /** Only the rows for which `isWithoutThePerson` holds. */
  withoutMe: boolean;
  /** Positions strictly between these two. */
  after: number;
  before: number;
  /** The end from which to take them, and so their order. */
  order: 'asc' | 'desc';
  limit: number;
}

export interface PlacedRow {
  /** A whole number above 0, higher for each row that its source gains, and never used again. */
  position: number;
  row: AuditRow;
}

/** Somewhere that rows come from. */
export interface AuditSource {
  /** Its name in a cursor. */
  name: string;
  /** No row has a higher position yet, and every later row will. */
  head(reading: Reading): Promise<number>;
  /** `limit` rows, or all that there are. */
  read(reading: Reading, slice: Slice): Promise<PlacedRow[]>;
  /** What the reader should know about rows that are not there. */
  notices?(reading: Reading, scope: Scope | null): Promise<string[]>;
}
