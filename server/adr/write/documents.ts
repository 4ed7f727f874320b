import { dossierAsApproved } from '@/server/memory/as-approved';
import { predecessorsOf, successorsOf } from '@/server/memory/chain';
import { reasoningOf } from '@/server/memory/reasoning';
import { requireProblem } from '@/server/problems/find';
import { fromJson, type Db } from '@/server/store/db';
import type { DecisionRecord } from '@/server/store/generated/client';
import { decidedRecords, entryMaker } from './entries';
import { madrBody } from './madr';
import { oneLine } from './markdown';
import { notDecided } from './refusal';
import type { AdrDocument, Telling } from './render';

export interface Choice {
  /** That decision, with the neighbours whose files link to it. */
  problemId?: number;
  /** Just these, even if they have been deferred or reopened since their approval. */
  problemIds?: number[];
}

/** Approved decisions, oldest first. With no choice, all of them. */
export async function adrDocuments(
  db: Db,
  { problemId, problemIds }: Choice,
): Promise<AdrDocument[]> {
  const numbers = problemId ? await withNeighbours(db, problemId) : problemIds;
  const orLapsed = !problemId && problemIds !== undefined;
  const entryOf = await entryMaker(db);

  const documents = [];
  for (const row of await decidedRecords(db, numbers, { orLapsed })) {
    const onlyUpdate = problemId !== undefined && row.number !== problemId;
    documents.push({ ...(await entryOf(row)), ...(await tellingOf(db, row)), onlyUpdate });
  }
  return documents;
}

async function withNeighbours(db: Db, problemId: number): Promise<number[]> {
  await requireProblem(db, problemId);
  const [row] = await decidedRecords(db, [problemId]);
  if (!row) throw notDecided(problemId);

  const near = [row, ...(await predecessorsOf(db, row)), ...(await successorsOf(db, row))];
  return near.filter(({ kind }) => kind === 'problem').map(({ number }) => number);
}

async function tellingOf(db: Db, row: DecisionRecord): Promise<Telling> {
  const dossier = await dossierAsApproved(db, row);
  const consulted = [
    ...dossier.analyses.map(({ author }) => author),
    ...dossier.replies.map(({ reviewer }) => reviewer),
  ];
  const { title, text, constraints, evidence } = row;

  return {
    date: (row.date ?? row.createdAt).slice(0, 10),
    consulted: [...new Set(consulted.map(oneLine))],
    body: madrBody(
      {
        ...reasoningOf(dossier),
        title: title || text,
        text,
        constraints: fromJson(constraints),
        evidence: fromJson(evidence),
      },
      dossier,
    ),
  };
}
