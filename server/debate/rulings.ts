import type { Point } from '@/machines/round/context';
import { canMerge, duplicatesOf } from '@/machines/round/merged';
import { LedgerError } from '@/server/errors';
import { notFound, streamOfProblem } from '@/server/problems/find';
import { requireAsSeen } from '@/server/problems/seen';
import { newIdentity } from '@/server/store/numbers';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import { withRealNames } from './aliases';
import { loadDossier, rulingOn, type Dossier } from './dossier';
import { pointMerged, pointRuled, pointUnmerged, rulingWithdrawn } from './events';
import { dissentOn, reviewerSidesOn } from './sides';
import { keyMeantBy, textOfPoint } from './statements';
import { sameWords } from './wording';

/** Whose position the person takes. `note` adds the person's own words to it. */
export type Call =
  | { side: 'primary'; note?: string }
  | { side: 'reviewer'; reviewer: string; note?: string }
  | { side: 'own'; text: string }
  | { side: 'answer'; answerId: number };

export interface OnRuling {
  problemId: number;
  key: string;
  /** `words` are those of the side that the ruling takes. */
  seen?: { rulingId?: number | null; words?: string };
}

interface Wording {
  side: Call['side'];
  body: string;
  reviewer?: string | null;
  answer?: string | null;
}

interface OnDuplicates {
  /** The point is itself a duplicate, which is being settled with its card. */
  goesAlong?: boolean;
  /** Each duplicate is upheld in its own author's words, and not in those of the side taken. */
  upholdsAll?: boolean;
}

/** Its duplicates get the ruling too. A duplicate that is ruled on alone is one no longer. */
export async function rulePoint(
  tx: RowsTransaction,
  { problemId, key: typedKey, call, seen }: OnRuling & { call: Call },
  { goesAlong = false, upholdsAll = false }: OnDuplicates = {},
): Promise<{ rulingId: number }> {
  const dossier = await loadDossier(tx.rows, problemId);
  const key = keyMeantBy(dossier, typedKey);
  const point = dossier.round.context.points.find((each) => each.key === key);

  // For a key that is not on the board, the chart gives the reason for refusing.
  const words = point ? wordingOf(dossier, key, call, seen?.words) : { body: '' };
  const wording = { ...words, side: call.side };
  const duplicates = duplicatesOf(dossier.round.context, key);

  // The same ruling again must not make an approval stale.
  const present = rulingOn(dossier, key);
  if (present && isSame(present, wording)) return { rulingId: present.number };

  requireAsSeen(`The ruling on ${key}`, seen?.rulingId, present?.number ?? null);
  if (point?.mergedInto && !goesAlong)
    await tx.append(pointUnmerged, { stream: streamOfProblem(dossier.problem), data: { key } });

  const rulingId = await appendRuling(tx, dossier, key, wording);
  for (const duplicate of duplicates) {
    const its = wordingOfDuplicate(dossier, duplicate, wording, upholdsAll);
    await appendRuling(tx, dossier, duplicate.key, its);
  }
  return { rulingId };
}

export async function withdrawRuling(
  tx: Transaction,
  { problemId, key: typedKey, seen }: OnRuling,
): Promise<void> {
  const dossier = await loadDossier(tx.db, problemId);
  const key = keyMeantBy(dossier, typedKey);
  requireAsSeen(`The ruling on ${key}`, seen?.rulingId, rulingOn(dossier, key)?.number ?? null);

  const ruled = duplicatesOf(dossier.round.context, key).filter(({ ruling }) => ruling !== null);
  for (const each of [key, ...ruled.map((point) => point.key)])
    await tx.append(rulingWithdrawn, {
      stream: streamOfProblem(dossier.problem),
      data: { key: each },
    });
}

/** How one point's ruling changed, by the rulings' numbers. */
export interface RulingChange {
  key: string;
  from: number | null;
  to: number | null;
  /** The point that the ruling separated it from. */
  mergedInto?: string;
}

/** A ruling that was replaced or withdrawn is given again, in the words that it had. */
export async function undoRuling(
  tx: Transaction,
  dossier: Dossier,
  { key, from, to, mergedInto: into }: RulingChange,
): Promise<void> {
  requireAsSeen(`The ruling on ${key}`, to, rulingOn(dossier, key)?.number ?? null);
  if (from === null) {
    const stream = streamOfProblem(dossier.problem);
    await tx.append(rulingWithdrawn, { stream, data: { key } });
    if (into && dossier.round.context.points.some((each) => each.key === into && canMerge(each)))
      await tx.append(pointMerged, { stream, data: { key, into } });
    return;
  }

  const earlier = dossier.rulings.find((each) => each.number === from && each.key === key);
  if (!earlier) throw notFound('ruling', from);
  const { body, side, reviewer, answerUid } = earlier;
  const answer = dossier.answers.find(({ uid }) => uid === answerUid)?.uid ?? null;
  requireAsSeen('The answer that it quoted', answerUid, answer);
  await appendRuling(tx, dossier, key, { body, side: side as Call['side'], reviewer, answer });
}

async function appendRuling(
  tx: RowsTransaction,
  { problem }: Dossier,
  key: string,
  { body, side, reviewer = null, answer = null }: Wording,
): Promise<number> {
  const identity = await newIdentity(tx.rows, 'contribution');
  await tx.append(pointRuled, {
    stream: streamOfProblem(problem),
    data: { ...identity, key, side, reviewer, answer },
    texts: { body },
  });
  return identity.number;
}

function isSame(
  ruling: Dossier['rulings'][number],
  { body, side, reviewer = null, answer = null }: Wording,
): boolean {
  return (
    ruling.body === body &&
    ruling.side === side &&
    ruling.reviewer === reviewer &&
    ruling.answerUid === answer
  );
}

/** The side that was taken, in its words on the duplicate if it has any there. */
function wordingOfDuplicate(
  dossier: Dossier,
  { key }: Point,
  wording: Wording,
  upholdsAll: boolean,
): Wording {
  const { position } = textOfPoint(dossier, key);
  if (wording.side === 'primary' && position) return { ...wording, body: position };
  if (wording.side !== 'reviewer') return wording;

  const side = dissentOn(dossier, key).find(
    ({ reviewer }) => upholdsAll || reviewer === wording.reviewer,
  );
  return side ? { side: 'reviewer', reviewer: side.reviewer, body: side.words } : wording;
}

/** A ruling copies the words that it adopts, so that no later round can change what was ruled. */
function wordingOf(
  dossier: Dossier,
  key: string,
  call: Call,
  seenWords?: string,
): Omit<Wording, 'side'> {
  function adopted(who: string, words: string, note = ''): string {
    const shown = withRealNames(dossier.round.context, words);
    requireAsSeen(`${who}’s position on ${key}`, seenWords, shown);
    if (!words && !note) throw nothingToAdopt(who, key);
    return [words, note].filter(Boolean).join('\n\n');
  }

  switch (call.side) {
    case 'own':
      if (call.text) return { body: call.text };
      throw new LedgerError('invalid_input', `The ruling on ${key} is blank.`, 'Write your call.');

    case 'primary':
      return { body: adopted('The primary', textOfPoint(dossier, key).position, call.note) };

    case 'reviewer': {
      const side = reviewerSidesOn(dossier, key).find(({ reviewer }) =>
        sameWords(reviewer, call.reviewer),
      );
      if (!side) throw nothingToAdopt(call.reviewer, key);
      return { reviewer: side.reviewer, body: adopted(side.reviewer, side.words, call.note) };
    }

    case 'answer': {
      const answer = dossier.answers.find(({ number }) => number === call.answerId);
      if (answer) return { answer: answer.uid, body: `Q: ${answer.question}\nA: ${answer.body}` };

      throw new LedgerError(
        'stale',
        `Answer #${call.answerId} has been replaced, or belongs to another problem.`,
        'Choose one of the saved answers that this problem shows now.',
      );
    }
  }
}

function nothingToAdopt(who: string, key: string): LedgerError {
  const message = `${who} has stated no position on ${key} that could be adopted.`;
  return new LedgerError('refused', message, 'Write the ruling in your own words.');
}
