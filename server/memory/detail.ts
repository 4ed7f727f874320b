import { fromJson } from '@/server/store/db';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { dossierAsApproved } from './as-approved';
import { currentOf, pendingRevisitOf, predecessorsOf, successorsOf } from './chain';
import { summariser } from './find';
import { reasoningOf, type Reasoning } from './reasoning';
import type { RecordDetail, RecordSource } from './types';

/** Any record in one shape. */
export async function detailOf(db: Rows, row: DecisionRecord): Promise<RecordDetail> {
  const source = await sourceOf(db, row);
  const current = await currentOf(db, row);
  const summarise = await summariser(db);
  const reasoning =
    row.kind === 'problem' ? reasoningOf(await dossierAsApproved(db, row)) : reasoningIn(source);

  return {
    ...summarise(row),
    ...reasoning,
    author: row.author,
    answer: row.answer || null,
    constraints: fromJson(row.constraints),
    evidence: fromJson(row.evidence),
    source,
    supersedes: (await predecessorsOf(db, row)).map(summarise),
    supersededBy: (await successorsOf(db, row)).map(summarise),
    current: current && summarise(current),
    revisitedIn: await pendingRevisitOf(db, row),
  };
}

async function sourceOf(db: Rows, row: DecisionRecord): Promise<RecordSource | null> {
  if (row.sourceFormat === null) return null;

  const rows = await db.text.findMany({ where: { eventId: row.eventId } });
  const texts = new Map(rows.map(({ name, body }) => [name, body]));
  return {
    format: row.sourceFormat,
    file: row.sourceFile ?? '',
    status: texts.get('sourceStatus') || null,
    deciders: fromJson(texts.get('deciders') ?? '[]'),
    tags: fromJson(texts.get('tags') ?? '[]'),
    options: fromJson(texts.get('options') ?? '[]'),
    original: texts.get('original') ?? '',
  };
}

/** Unless the source says which option it chose, none can be called rejected. */
function reasoningIn(source: RecordSource | null): Reasoning {
  const chosen = source?.options.find((option) => option.chosen);
  const others = chosen && source?.options.filter((option) => !option.chosen);

  return {
    context: '',
    description: '',
    rationale: chosen?.reason ?? '',
    rejected: others?.map(({ title, reason }) => ({ title, reason })) ?? [],
    dissent: [],
  };
}
