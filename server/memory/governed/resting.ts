import { OLDEST_FIRST } from '@/server/problems/record';
import type { Quote, QuoteCheck } from '@/server/problems/quotes/types';
import { fromJson } from '@/server/store/db';
import type { DecisionRecord, Sending } from '@/server/store/generated/client';
import { MASK } from '@/server/store/redaction';
import type { Rows } from '@/server/store/rows';
import type { RecordEvidence } from '../types';

/** A quote that was found in the code when it was checked. */
export interface RestingQuote extends Quote {
  /** Its approval and position there, or its uid as evidence. */
  key: string;
  path: string;
  line: number | null;
  since: string;
}

/** The evidence of a problem's latest approval, and any that the person has added since. */
export async function quotesBehind(
  db: Rows,
  record: Pick<DecisionRecord, 'uid' | 'evidence'>,
): Promise<RestingQuote[]> {
  const problemUid = record.uid;
  // An addendum keeps the evidence. The event that is being folded may not be stored yet.
  const [approval] = await db.$queryRaw<
    { uid: string; depth: number; createdAt: string; alternativeUid: string | null }[]
  >`
    SELECT approval.uid, approval.depth, approval.createdAt, selection.alternativeUid
    FROM Approval approval
    JOIN Selection selection ON selection.uid = approval.selectionUid
    LEFT JOIN Event event ON event.id = approval.eventId
    WHERE approval.problemUid = ${problemUid} AND event.type IS NOT 'approval.amended'
    ORDER BY approval.depth DESC, approval.eventId DESC LIMIT 1`;
  if (!approval) return [];

  const { alternativeUid, createdAt, depth } = approval;
  const approved = fromJson<RecordEvidence[]>(record.evidence).map((quote, index) => ({
    ...quote,
    key: `${approval.uid}:${index}`,
    since: createdAt,
  }));
  const later = await db.evidence.findMany({
    where: { problemUid, authority: 'person', depth: { gt: Number(depth) } },
    orderBy: OLDEST_FIRST,
  });
  const added = later
    .filter((row) => (row.alternativeUid ?? alternativeUid) === alternativeUid)
    .map((row) => ({
      ...row,
      key: row.uid,
      since: row.createdAt,
      check: fromJson<QuoteCheck>(row.check),
    }));

  return [...approved, ...added].flatMap(({ key, quote, source, check, since }) => {
    if (!check?.path || (check.result !== 'verified' && check.result !== 'moved')) return [];
    const { path, line } = check;
    // A masked quote no longer matches the code, whether or not that has changed.
    return (quote + path).includes(MASK) ? [] : [{ key, quote, source, path, line, since }];
  });
}

/** The sendings whose changes reached the person's files and were not taken back, oldest first. */
export async function workInPlace(
  db: Rows,
  problemUid: string,
): Promise<(Sending & { changesEventId: string })[]> {
  const sendings = await db.sending.findMany({
    where: { problemUid, outcome: 'sent', reverted: false, overtaken: false },
    orderBy: OLDEST_FIRST,
  });
  return sendings.flatMap(({ changesEventId, ...sending }) =>
    changesEventId && (!sending.inCopy || sending.appliedEventId)
      ? [{ ...sending, changesEventId }]
      : [],
  );
}
