import { problemTags } from '@/machines/problem/chart';
import { goTime, type GoRows } from '../tables';
import { byId, rowStart, type RowSource } from './source';
import { goStatus } from './status';

/**
 * The Go program takes the last selection as the present one, and an approval of it as standing.
 * It cannot reopen a problem or make an approval stale in another way, so such rows are left out.
 */
export function decisionRows(source: RowSource): Pick<GoRows, 'selections' | 'approvals'> {
  const { selection, approval } = source;
  const status = goStatus(source.state);
  const standing = problemTags.has(source.state.value, 'decided') ? approval : null;

  const selections = source.selections.filter(({ number }) => number <= (selection?.number ?? 0));
  const numbers = new Map(selections.map(({ uid, number }) => [uid, number]));

  const approvals = source.approvals.flatMap((row) => {
    const selection_id = numbers.get(row.selectionUid);
    const isPast = standing ? row.number < standing.number : row.selectionUid !== selection?.uid;
    const isStanding = row.uid === standing?.uid;
    if (selection_id === undefined || !(isPast || isStanding)) return [];

    const sentAt = isStanding && status !== 'sent' ? null : row.sentAt;
    return {
      ...rowStart(source, row),
      selection_id,
      note: row.note,
      sent_at: sentAt && goTime(sentAt),
    };
  });

  return {
    selections: byId(
      selections.map((row) => ({
        ...rowStart(source, row),
        alternative_id: source.numberOf(row.alternativeUid),
        rationale: row.rationale,
      })),
    ),
    approvals: byId(approvals),
  };
}
