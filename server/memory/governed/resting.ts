import { continues } from '@/server/debate/continues';
import { OLDEST_FIRST } from '@/server/problems/record';
import { wasFound, type Quote, type QuoteCheck } from '@/server/problems/quotes/types';
import { fromJson } from '@/server/store/db';
import type { Alternative, DecisionRecord, Sending } from '@/server/store/generated/client';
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
  /** In the problem's stream: its own, and that of the approval which it belongs to. */
  depth: number;
  approvalDepth: number;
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

  const { alternativeUid, createdAt } = approval;
  const approvalDepth = Number(approval.depth);
  const approved = fromJson<RecordEvidence[]>(record.evidence).map((quote, index) => ({
    ...quote,
    key: `${approval.uid}:${index}`,
    since: createdAt,
    depth: approvalDepth,
  }));
  const later = await db.evidence.findMany({
    where: { problemUid, authority: 'person', depth: { gt: approvalDepth } },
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

  return [...approved, ...added].flatMap(({ key, quote, source, check, since, depth }) => {
    if (!check?.path || !wasFound(check)) return [];
    const { path, line } = check;
    // A masked quote no longer matches the code, whether or not that has changed.
    return (quote + path).includes(MASK)
      ? []
      : [{ key, quote, source, path, line, since, depth, approvalDepth }];
  });
}

/**
 * The sendings of the approved decision whose changes reached the person's files and were not taken
 * back, oldest first. What was built for another alternative, before a reopening, is not its work.
 */
export async function workInPlace(
  db: Rows,
  problemUid: string,
): Promise<(Sending & { changesEventId: string })[]> {
  const sendings = await db.sending.findMany({
    where: { problemUid, outcome: 'sent', reverted: false, overtaken: false },
    orderBy: OLDEST_FIRST,
  });
  if (sendings.length === 0) return [];

  const approvals = await db.approval.findMany({ where: { problemUid }, orderBy: OLDEST_FIRST });
  const chosen = new Map<string, Alternative | null>();
  for (const { uid, selectionUid } of approvals) {
    const selection = await db.selection.findUnique({ where: { uid: selectionUid } });
    const where = { uid: selection?.alternativeUid ?? '' };
    chosen.set(uid, await db.alternative.findUnique({ where }));
  }
  const present = [...chosen.values()].at(-1);

  return sendings.flatMap(({ changesEventId, ...sending }) => {
    const then = chosen.get(sending.approvalUid);
    const isOwn = !present || !then || continues(present, then);
    return isOwn && changesEventId && (!sending.inCopy || sending.appliedEventId)
      ? [{ ...sending, changesEventId }]
      : [];
  });
}
