import { REJECTION } from '@/machines/stance';
import { LedgerError } from '@/server/errors';
import { requireAsSeen } from '@/server/problems/seen';
import type { Transaction } from '@/server/store/store';
import { resolveDisagreement } from './disagreements';
import { loadDossier } from './dossier';
import { rulePoint, withdrawRuling, type Call } from './rulings';
import { keyMeantBy } from './statements';
import { undoSince, type Undo } from './undo';
import { boardOf, type PointView, type Side } from './views/board';

/** One of a card's choices. `text` is a note beside a side, or else the person's own call. */
export type Choice =
  | { as: 'keep'; text?: string }
  /** Without `reviewer`: every objection that is closed one by one, and every duplicate. */
  | { as: 'uphold'; reviewer?: string; text?: string }
  | { as: 'own'; text: string }
  | { as: 'defer'; reviewer: string; text?: string }
  | { as: 'withdraw' };

interface Settling {
  problemId: number;
  key: string;
  choice: Choice;
  seen?: { revision?: string };
}

/** Settles a point and its duplicates, by a ruling or by closing its objections as `settledBy` says. */
export async function settlePoint(tx: Transaction, input: Settling): Promise<{ undo: Undo }> {
  const { problemId, choice, seen } = input;
  const before = await loadDossier(tx.db, problemId);
  const board = boardOf(before);
  const key = keyMeantBy(before, input.key);
  const point = board.find((each) => each.key === key);
  if (!point) {
    throw new LedgerError('not_found', `The board has no point ${key}.`, 'Use one of its keys.');
  }
  requireAsSeen(`What is said on ${key}`, seen?.revision, point.revision);

  const upholdsAll = choice.as === 'uphold' && choice.reviewer === undefined;
  if (choice.as === 'withdraw') {
    await withdrawRuling(tx, { problemId, key });
  } else if (choice.as === 'defer') {
    for (const objection of standingOn(point, choice.reviewer))
      await resolveDisagreement(tx, { ...objection, resolution: 'defer', note: choice.text });
  } else if (point.settledBy === 'ruling') {
    await rulePoint(tx, { problemId, key, call: callFor(point, choice) }, { upholdsAll });
  } else {
    await closeObjections(tx, point, choice);
    for (const duplicate of board.filter(({ mergedInto }) => mergedInto === key)) {
      const isPassedOver =
        choice.as === 'uphold' && !upholdsAll && !sideOf(duplicate, choice.reviewer);
      const call = callFor(duplicate, isPassedOver ? { as: 'keep' } : choice);
      await rulePoint(tx, { problemId, key: duplicate.key, call }, { goesAlong: true, upholdsAll });
    }
  }
  return { undo: await undoSince(tx, before) };
}

type Verdict = Extract<Choice, { as: 'keep' | 'uphold' | 'own' }>;

function sideOf({ choices }: PointView, reviewer?: string): Side | undefined {
  return choices.find((side) => side.reviewer === reviewer);
}

function callFor({ position, raisedBy, choices }: PointView, choice: Verdict): Call {
  if (choice.as === 'own') return { side: 'own', text: choice.text };

  const note = choice.text;
  if (choice.as === 'uphold') {
    const dissenter = choices.find((side) => side.reviewer !== null)?.reviewer;
    return { side: 'reviewer', reviewer: choice.reviewer ?? dissenter ?? 'A reviewer', note };
  }
  if (position || !raisedBy) return { side: 'primary', note };
  return { side: 'own', text: [REJECTION, note].filter(Boolean).join('\n\n') };
}

/** To uphold one reviewer is to reject the others, as a ruling would. */
async function closeObjections(tx: Transaction, point: PointView, choice: Verdict): Promise<void> {
  const isOnPoint =
    choice.as === 'uphold' && (sideOf(point, choice.reviewer)?.saidOn ?? point.key) === point.key;
  const upheld = isOnPoint ? standingOn(point, choice.reviewer) : [];
  const otherwise = choice.as === 'own' ? 'own' : 'reject';

  for (const { disagreementId } of standingOn(point)) {
    const isUpheld = upheld.some((each) => each.disagreementId === disagreementId);
    const resolution = isUpheld ? 'accept' : otherwise;
    await resolveDisagreement(tx, { disagreementId, resolution, note: choice.text });
  }
}

/** At least one. */
function standingOn(
  { key, disagreements }: PointView,
  reviewer?: string,
): { disagreementId: number }[] {
  const standing = disagreements.filter(
    (each) => each.state === 'standing' && each.reviewer === (reviewer ?? each.reviewer),
  );
  if (standing.length > 0) return standing.map(({ id }) => ({ disagreementId: id }));

  const cause = `${reviewer} has no standing objection to ${key}.`;
  throw new LedgerError('stale', cause, 'Look at the point again.');
}
