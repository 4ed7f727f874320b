import { problemTags } from '@/machines/problem/chart';
import { groupBy } from '@/machines/group-by';
import type { CheckedQuote, Quote } from '@/server/problems/quotes/types';
import { fromJson, type Db } from '@/server/store/db';
import { dataOf } from '@/server/store/log';
import { MASK } from '@/server/store/redaction';
import { driftAccepted } from './events';

/** A quote that was found in the code when it was checked. */
export interface RestingQuote extends Quote {
  /** Its approval and position there, or its uid as evidence. */
  key: string;
  path: string;
  line: number | null;
  /** The person has accepted that it is gone. */
  accepted: boolean;
}

export interface StandingDecision {
  uid: string;
  problemId: number;
  problemTitle: string;
  title: string;
  approvedAt: string;
  quotes: RestingQuote[];
}

interface DecisionRow extends Omit<StandingDecision, 'quotes'> {
  approvalUid: string;
  alternativeUid: string;
  depth: number;
  quotes: string;
}

/**
 * Each rests on the evidence of its latest approval, which an addendum keeps, and on any that the
 * person has added since.
 */
export async function standingDecisions(db: Db): Promise<StandingDecision[]> {
  const watched = JSON.stringify(problemTags.statesWith('watched'));
  const rows = await db.$queryRaw<DecisionRow[]>`
    SELECT problem.uid, problem.number AS problemId, problem.title AS problemTitle,
      alternative.title, alternative.uid AS alternativeUid, approval.uid AS approvalUid,
      approval.createdAt AS approvedAt, approval.depth, quotes.body AS quotes
    FROM Problem problem
    JOIN Approval approval ON approval.uid = (
      SELECT own.uid FROM Approval own JOIN Event event ON event.id = own.eventId
      WHERE own.problemUid = problem.uid AND event.type = 'problem.approved'
      ORDER BY own.depth DESC, own.eventId DESC)
    JOIN Selection selection ON selection.uid = approval.selectionUid
    JOIN Alternative alternative ON alternative.uid = selection.alternativeUid
    JOIN Text quotes ON quotes.eventId = approval.eventId AND quotes.name = 'quotes'
    WHERE problem.deletedWith IS NULL AND problem.state IN (SELECT value FROM json_each(${watched}))
    ORDER BY problem.number`;
  const ownEvidence = await db.evidence.findMany({ where: { authority: 'person' } });
  const evidence = groupBy(ownEvidence, ({ problemUid }) => problemUid);
  const accepted = await acceptedKeys(db);

  return rows.map(({ approvalUid, alternativeUid, depth, quotes, problemId, ...decision }) => {
    const approved = fromJson<CheckedQuote[]>(quotes).map((quote, index) => ({
      ...quote,
      key: `${approvalUid}:${index}`,
    }));
    const added = (evidence.get(decision.uid) ?? [])
      .filter(
        (row) => row.depth > depth && (row.alternativeUid ?? alternativeUid) === alternativeUid,
      )
      .map((row) => ({ ...row, key: row.uid, check: fromJson<CheckedQuote['check']>(row.check) }));

    const resting = [...approved, ...added].flatMap(({ key, quote, source, check }) => {
      const { result, path, line } = check;
      const wasFound = result === 'verified' || result === 'moved';
      // A masked quote no longer matches the code, whether or not that has changed.
      if (!wasFound || path === null || (quote + path).includes(MASK)) return [];
      return [{ key, quote, source, path, line, accepted: accepted.has(key) }];
    });
    return { ...decision, problemId: Number(problemId), quotes: resting };
  });
}

async function acceptedKeys(db: Db): Promise<Set<string>> {
  const events = await db.event.findMany({
    where: { type: driftAccepted.type, authority: 'person' },
    select: { version: true, data: true },
  });
  return new Set(events.flatMap((event) => dataOf(driftAccepted, event).quotes));
}
