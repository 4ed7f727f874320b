import { basisOf } from '@/machines/problem/context';
import type { Dossier } from '@/server/debate/dossier';
import { replyAdded } from '@/server/debate/events';
import { alternativeEdited } from '@/server/problems/events';
import { streamOfProblem } from '@/server/problems/find';
import type { Ancestor } from '@/server/problems/record';
import { dataOf, type StoredData } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';

export interface ChangesSinceApproval {
  /** What has made the approval stale or, once it is sent, what would have. */
  toBasis: string[];
  /** What is newer than the approval and leaves it standing. */
  newer: string[];
  /** A later final proposal that differs from the approved alternative. */
  newerFinalId: number | null;
}

const BASIS_CHANGES: Record<string, string> = {
  'problem.edited': 'The problem was edited',
  'problem.selected': 'You selected again',
  'alternative.edited': 'The selected alternative was edited',
  'point.ruled': 'A point was ruled on',
  'disagreement.resolved': 'A disagreement was resolved',
};

const NEWS: Record<string, string> = {
  'problem.moved': 'The problem was moved',
  'analysis.recorded': 'There is a newer analysis',
  'reply.added': 'A reviewer has replied',
  'passage.placed': 'A passage of a reply was placed',
  'question.answered': 'A question was answered',
  'answer.withdrawn': 'An answer was withdrawn',
  'passage.unplaced': 'A passage of a reply is unclear again',
  'note.added': 'A note was added',
  'plan.commented': 'You commented on the plan',
  'evidence.added': 'Evidence was added',
};

const PARENT_DECISIONS = [
  'problem.selected',
  'problem.deferred',
  'problem.reopened',
  'reopening.undone',
];

/** Null when there is no approval, or nothing has happened since. */
export async function changesSinceApproval(
  db: Rows,
  dossier: Dossier,
): Promise<ChangesSinceApproval | null> {
  const { problem, state, approval, ancestors, alternatives } = dossier;
  if (!approval || !state.context.approval) return null;

  // An addendum is approved on the same brief, so news counts from the approval that wrote that.
  const stream = streamOfProblem(problem);
  const { seq } = await db.event.findFirstOrThrow({
    where: { stream, type: 'problem.approved', depth: { lte: approval.depth } },
    orderBy: { depth: 'desc' },
    select: { seq: true },
  });
  const later = await db.event.findMany({
    where: {
      stream: { in: [problem, ...ancestors].map(streamOfProblem) },
      seq: { gt: seq },
      applied: true,
    },
    select: { id: true, type: true, stream: true, version: true, data: true },
  });
  const own = later.filter((event) => event.stream === stream);

  const basis = basisOf(state.context);
  const approvedBasis = state.context.approval.basis;
  const hasLost = (undoing: string): boolean =>
    own.some(({ type }) => type === undoing) && approvedBasis.some((id) => !basis.includes(id));
  const toBasis = distinct([
    ...own
      .filter(({ id }) => basis.includes(id) && !approvedBasis.includes(id))
      .map(({ type }) => BASIS_CHANGES[type]),
    hasLost('ruling.withdrawn') ? 'A ruling was withdrawn' : undefined,
    hasLost('disagreement.reopened') ? 'A disagreement was reopened' : undefined,
    own.some(({ type }) => type === 'approval.voided') ? 'The brief was redacted' : undefined,
  ]);

  const newerFinal = alternatives.find(({ uid }) => uid === state.context.approval?.newerFinal);
  const decidedAbove = ancestors.filter((ancestor) =>
    later.some((event) => changesDecisionOn(ancestor, event)),
  );
  const newer = distinct([
    newerFinal && 'A newer final proposal differs from what you approved',
    ...own.filter((event) => !reviewsWork(event)).map(({ type }) => NEWS[type]),
    ...decidedAbove.map(
      ({ number }) => `The decision on #${number}, which this is part of, has changed`,
    ),
  ]);

  if (toBasis.length + newer.length === 0) return null;
  return { toBasis, newer, newerFinalId: newerFinal?.number ?? null };
}

function reviewsWork({ type, ...stored }: StoredData & { type: string }): boolean {
  return type === replyAdded.type && dataOf(replyAdded, stored).sending !== null;
}

function changesDecisionOn(
  ancestor: Ancestor,
  { stream, type, ...stored }: StoredData & { stream: string; type: string },
): boolean {
  if (stream !== streamOfProblem(ancestor)) return false;
  if (type !== 'alternative.edited') return PARENT_DECISIONS.includes(type);
  return dataOf(alternativeEdited, stored).uid === ancestor.chosen?.uid;
}

function distinct(texts: (string | undefined)[]): string[] {
  return [...new Set(texts.filter((text) => text !== undefined))];
}
