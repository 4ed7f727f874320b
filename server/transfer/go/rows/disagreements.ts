import { boardOf } from '@/server/debate/views/board';
import { importedDisagreementsOf } from '@/server/debate/views/imported-disagreements';
import type { Disagreement } from '@/server/store/generated/client';
import { goTime, type GoRow } from '../tables';
import { byId, rowStart, type RowSource } from './source';

type Row = GoRow<'disagreements'>;
type Words = Pick<Row, 'summary' | 'quote' | 'recommendation' | 'recommendation_reason'> &
  Pick<Row, 'alternative_id' | 'contribution_id'>;

export function disagreementRows(source: RowSource): Row[] {
  const words = new Map([...wordsOnBoard(source), ...importedWords(source)]);
  const ownAlternatives = new Map(
    source.events
      .filter(({ type }) => type === 'disagreement.resolved')
      .map(({ data }) => data as { uid: string; alternative: string | null })
      .map(({ uid, alternative }) => [uid, source.numberOf(alternative)]),
  );

  const rows = source.disagreements.flatMap((row) => {
    const stated = words.get(row.number);
    if (!stated) return [];

    return {
      ...rowStart(source, row),
      ...stated,
      ...outcomeOf(row),
      raised_by: row.reviewer,
      resolution_note: row.note,
      resolved_alternative_id: ownAlternatives.get(row.uid) ?? null,
      resolved_at: row.closedAt && goTime(row.closedAt),
    };
  });
  return byId(rows);
}

function wordsOnBoard(source: RowSource): [number, Words][] {
  return boardOf(source).flatMap(({ key, topic, disagreements }) =>
    disagreements.map(({ id, objection, argument, advice }): [number, Words] => [
      id,
      {
        summary: `[${key}] ${topic}`,
        quote: argument,
        recommendation: advice?.recommendation ?? null,
        recommendation_reason: advice?.reason ?? '',
        alternative_id: null,
        contribution_id: objection?.replyId ?? null,
      },
    ]),
  );
}

function importedWords(source: RowSource): [number, Words][] {
  return importedDisagreementsOf(source).map((each) => [
    each.id,
    {
      summary: each.summary,
      quote: each.quote,
      recommendation: each.recommendation,
      recommendation_reason: each.reason,
      alternative_id: each.alternativeId,
      contribution_id: null,
    },
  ]);
}

function outcomeOf({ resolution, verdict }: Disagreement): Pick<Row, 'status' | 'resolution'> {
  if (resolution === null) return { status: 'open', resolution: null };
  if (resolution === 'defer') return { status: 'deferred', resolution };
  if (verdict === 'upheld') return { status: 'resolved', resolution: 'accept' };

  const isSetAside = verdict === 'rejected' || resolution === 'withdrawn';
  return { status: 'resolved', resolution: isSetAside ? 'reject' : 'own' };
}
