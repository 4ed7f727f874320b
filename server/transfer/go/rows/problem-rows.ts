import type { Dossier } from '@/server/debate/dossier';
import type { Db } from '@/server/store/db';
import { goTime, type GoRow, type GoRows } from '../tables';
import { contributionRows } from './contributions';
import { decisionRows } from './decisions';
import { disagreementRows } from './disagreements';
import { eventRows } from './events';
import { byId, loadRowSource, rowStart, type RowSource } from './source';

/**
 * One problem as the Go program's tables would hold it, each in id order. That program works out
 * the status and the board from these rows, and arrives at ours.
 */
export async function goRowsOf(db: Db, dossier: Dossier): Promise<GoRows> {
  return goRowsFrom(await loadRowSource(db, dossier));
}

export function goRowsFrom(source: RowSource): GoRows {
  const rows = {
    problems: [problemRow(source)],
    alternatives: alternativeRows(source),
    contributions: contributionRows(source),
    evidence: evidenceRows(source),
    disagreements: disagreementRows(source),
    ...decisionRows(source),
  };
  return { ...rows, events: eventRows(source, rows) };
}

function problemRow({ problem, ancestors }: Dossier): GoRow<'problems'> {
  const { number: id, title, context, author, createdAt } = problem;
  const parent_id = ancestors.at(-1)?.number ?? null;
  return { id, parent_id, title, context, author, created_at: goTime(createdAt) };
}

function alternativeRows(dossier: Dossier): GoRow<'alternatives'>[] {
  return byId(
    dossier.alternatives.map((row) => ({
      ...rowStart(dossier, row),
      title: row.title,
      description: row.description,
      author: row.origin === 'final' ? 'consensus' : row.author,
    })),
  );
}

function evidenceRows(dossier: Dossier): GoRow<'evidence'>[] {
  const live = new Map(dossier.alternatives.map(({ uid, number }) => [uid, number]));
  return byId(
    dossier.evidence.map((row) => ({
      ...rowStart(dossier, row),
      alternative_id: live.get(row.alternativeUid ?? '') ?? null,
      contribution_id: null,
      quote: row.quote,
      source: row.source,
      author: row.author,
    })),
  );
}
