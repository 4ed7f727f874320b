import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { requireWithinTextLimit } from '@/server/limits';
import type { Db } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import type { DecisionRecord } from '@/server/store/generated/client';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import { currentOf } from './chain';
import { recordReinstated, recordSuperseded, recordWritten } from './events';
import { idOfRecord, requireRecord, streamOfRecord } from './find';
import { codeFolderOf } from './governed/code-folder';
import { noteNamedPaths, pathsNamedIn, type NamedPath } from './governed/named';
import { problemReinstated, problemSuperseded } from './problem-events';
import { DEFAULT_DOMAIN } from './types';

export interface NewRecord {
  text: string;
  constraints?: string[];
  evidence?: string[];
  /** A record with an answer counts as validated. */
  answer?: string;
  domain?: string;
  /** From `withNamedCode`. */
  named?: NamedPath[];
}

/** Adds the existing paths that its words name, which it will govern. Before the lock is taken. */
export function withNamedCode<Given extends NewRecord>(project: Project, record: Given): Given {
  return { ...record, named: pathsNamedIn(codeFolderOf(project), wordsOf(record)) };
}

function wordsOf({ text, constraints = [], evidence = [], answer = '' }: NewRecord): string {
  return [text, answer, ...constraints, ...evidence].join('\n');
}

/** The person's decision with a key; otherwise an agent's testimony. */
export function commitRecord(tx: Transaction, record: NewRecord): Promise<DecisionRecord> {
  return write(tx, record, null);
}

/** Writes the successor, which inherits only the domain. The old record keeps all that it said. */
export async function supersedeRecord(
  tx: Transaction,
  { id, ...record }: NewRecord & { id: string },
): Promise<DecisionRecord> {
  const old = await requireRecord(tx.db, id);
  if (tx.origin.authority !== 'person') requireTestimony(old);
  await requireNotSuperseded(tx.db, old);

  const successor = await write(tx, { ...record, domain: record.domain ?? old.domain }, old.uid);
  await markSuperseded(tx, old, successor);
  return successor;
}

export async function markSuperseded(
  tx: Transaction,
  old: DecisionRecord,
  successor: { uid: string },
): Promise<void> {
  await tx.append(old.kind === 'problem' ? problemSuperseded : recordSuperseded, {
    stream: streamOfRecord(old),
    data: { successor: successor.uid },
  });
}

export async function markReinstated(
  tx: Transaction,
  old: DecisionRecord,
  successor: { uid: string },
): Promise<void> {
  await tx.append(old.kind === 'problem' ? problemReinstated : recordReinstated, {
    stream: streamOfRecord(old),
    data: { successor: successor.uid },
  });
}

export async function requireNotSuperseded(db: Db, row: DecisionRecord): Promise<void> {
  // A source may call a record superseded without saying by what. That one can still be replaced.
  const current = await currentOf(db, row);
  if (!current) return;

  throw new LedgerError(
    'refused',
    `${idOfRecord(row)} is already superseded. The current decision is ${idOfRecord(current)}.`,
    `Read ${idOfRecord(current)}, and supersede that if it no longer holds.`,
  );
}

/** What came from decisiontrail was written by agents, who go on keeping it. */
function requireTestimony(row: DecisionRecord): void {
  if (row.voice === 'agent' || row.sourceFormat === 'decisiontrail') return;

  const what =
    row.voice === 'person' ? 'the person’s decision' : 'a record that the person imported';
  throw new LedgerError(
    'forbidden',
    `${idOfRecord(row)} is ${what}, and only the person can supersede it.`,
    'Commit your view as a record of its own, or ask the person to revisit the decision.',
  );
}

async function write(
  tx: Transaction,
  record: NewRecord,
  supersedes: string | null,
): Promise<DecisionRecord> {
  const { text, constraints = [], evidence = [], answer, domain = DEFAULT_DOMAIN, named } = record;
  requireWithinTextLimit('The record', [text, answer, domain, constraints, evidence].join(''));

  const identity = await newIdentity(tx.db, 'record');
  await tx.append(recordWritten, {
    stream: streamOf('record', identity.uid),
    data: { ...identity, validated: answer !== undefined, supersedes },
    texts: {
      text,
      constraints: JSON.stringify(constraints),
      evidence: JSON.stringify(evidence),
      answer: answer ?? '',
      domain,
    },
  });
  if (named?.length) await noteNamedPaths(tx, { ...identity, text: wordsOf(record) }, named);
  return tx.db.decisionRecord.findUniqueOrThrow({ where: { uid: identity.uid } });
}
