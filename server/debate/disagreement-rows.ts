import { roundChart } from '@/machines/round/chart';
import type { Disagreement } from '@/machines/round/context';
import { subjectOf, type EventType, type LoggedEvent } from '@/server/store/event';
import { claimNumber } from '@/server/store/numbers';
import { on, type StateOf } from '@/server/store/projection';
import type { Rows } from '@/server/store/rows';
import * as events from './events';

type Verdict = 'upheld' | 'rejected';

const CAUSES: EventType[] = [
  events.replyAdded,
  events.replyCorrected,
  events.passagePlaced,
  events.passageUnplaced,
  events.replyMoved,
  events.replyWithdrawn,
  events.pointRuled,
  events.rulingWithdrawn,
  events.disagreementResolved,
  events.disagreementReopened,
];

/** The chart opens and closes disagreements. These rows number them, and follow it. */
export const disagreementProjectors = [
  ...CAUSES.map((eventType) => on(eventType, followChart)),

  on(events.disagreementImported, async (db, event) => {
    const { uid, reviewer, alternative, recommendation } = event.data;
    const { summary, quote, reason } = event.texts;
    await db.disagreement.createMany({
      data: {
        uid,
        number: await claimNumber(db, 'disagreement', event.data),
        problemUid: subjectOf(event),
        key: '',
        reviewer,
        imported: JSON.stringify({ summary, quote, reason, alternative, recommendation }),
        createdAt: event.at,
      },
    });
  }),
];

async function followChart(db: Rows, event: LoggedEvent, stateOf: StateOf): Promise<void> {
  const { disagreements, points } = (await stateOf(roundChart)).context;
  const problemUid = subjectOf(event);
  const rows = await db.disagreement.findMany({ where: { problemUid } });
  const rulings = await db.ruling.findMany({ where: { problemUid } });

  for (const disagreement of disagreements) {
    const { uid, key, reviewer, closed } = disagreement;
    const rulingUid = points.find((point) => point.key === key)?.ruling;
    const resolution = closed?.as ?? null;
    const verdict = verdictOn(
      disagreement,
      rulings.find((ruling) => ruling.uid === rulingUid),
    );

    const row = rows.find((each) => each.uid === uid);
    if (row && row.reviewer !== reviewer) {
      await db.disagreement.update({ where: { uid }, data: { reviewer } });
    }
    if (row?.resolution === resolution && row.verdict === verdict) continue;

    const outcome = {
      resolution,
      verdict,
      note: event.texts.note ?? '',
      closedAt: closed && event.at,
    };
    if (row) {
      await db.disagreement.update({ where: { uid }, data: outcome });
    } else {
      const number = await claimNumber(db, 'disagreement', { uid });
      await db.disagreement.createMany({
        data: { uid, number, problemUid, key, reviewer, createdAt: event.at, ...outcome },
      });
    }
  }
}

function verdictOn(
  { closed, reviewer }: Disagreement,
  ruling: { side: string; reviewer: string | null } | undefined,
): Verdict | null {
  if (closed?.as === 'accept') return 'upheld';
  if (closed?.as === 'reject') return 'rejected';
  if (closed?.as !== 'ruling' || !closed.whileStanding) return null;

  if (ruling?.side === 'primary') return 'rejected';
  return ruling?.reviewer === reviewer ? 'upheld' : null;
}
