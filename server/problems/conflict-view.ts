import type { Problem } from '@/server/store/generated/client';
import { dataOf, textOf, toLoggedEvent } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { areAtOdds, choicesOn, type Choice } from './conflicts';
import { problemApproved } from './events';
import { streamOfProblem } from './find';

/** One of the decisions that copies of the ledger made without sight of each other. */
export interface RivalDecision {
  eventId: string;
  /** Null for a deferral. */
  alternative: { id: number; title: string; description: string; deleted: boolean } | null;
  rationale: string;
  createdAt: string;
  /** It came by import or sync. */
  arrived: boolean;
  /** How far it had gone in its own copy. */
  reached: 'chosen' | 'approved' | 'sent';
}

/** Read from the events, because the fold applies nothing that rests on a conflicted choice. */
export async function rivalDecisionsOn(db: Rows, problem: Problem): Promise<RivalDecision[]> {
  const choices = await choicesOn(db, problem);
  const standing = choices.filter(({ stands }) => stands);

  // The other copy may have taken its choice back since, which the conflict keeps from counting.
  const rivals = areAtOdds(standing) ? standing : choices.slice(-2);

  const decisions: RivalDecision[] = [];
  for (const choice of rivals) {
    const { eventId, alternative: uid, at: createdAt, arrived } = choice;
    const row = uid === null ? null : await db.alternative.findUnique({ where: { uid } });

    decisions.push({
      eventId,
      alternative: row && {
        id: row.number,
        title: row.title,
        description: row.description,
        deleted: row.deleted,
      },
      rationale: await textOf(db, eventId, 'rationale'),
      createdAt,
      arrived,
      reached: await progressOf(db, problem, choice),
    });
  }
  return decisions.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

async function progressOf(
  db: Rows,
  problem: Problem,
  choice: Choice,
): Promise<RivalDecision['reached']> {
  const stream = streamOfProblem(problem);
  const approvals = (await db.event.findMany({ where: { stream, type: problemApproved.type } }))
    .map((event) => dataOf(problemApproved, event))
    .filter(({ selection }) => selection === choice.uid)
    .map(({ uid }) => uid);
  if (approvals.length === 0) return 'chosen';

  const sendings = (await db.event.findMany({ where: { stream, type: 'sending.started' } })).map(
    (event) => toLoggedEvent(event).data as { approval: string },
  );
  return sendings.some(({ approval }) => approvals.includes(approval)) ? 'sent' : 'approved';
}
