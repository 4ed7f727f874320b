import type { Unclear } from '@/machines/round/context';
import { undoablePlacing } from '@/machines/round/placed';
import { type Place, isObjection, type Severity, type Stance } from '@/machines/stance';
import { LedgerError } from '@/server/errors';
import { streamOfProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import { textOf } from '@/server/store/log';
import type { Transaction } from '@/server/store/store';
import { concernsIn, keysForConcerns } from './concerns';
import { loadReply, type Correction, type Dossier, type StoredReply } from './dossier';
import { passagePlaced, passageUnplaced, replyCorrected } from './events';
import { linesOfPassageAt, select, type Selected, type Selection } from './selection';
import { keyMeantBy, stancesPlacedIn, statementsIn } from './statements';

export interface Placing {
  replyId: number;
  selection: Selection;
  as: Place;
  /** For a stance. Left out, it is the point that the passage is about. */
  key?: string;
  severity?: Severity;
}

/** The person gives words of a reply their place. The reply and its receipt stay as they were. */
export async function placeWords(
  tx: Transaction,
  placing: Placing,
): Promise<{ problemId: number; keys: string[] }> {
  const { as, selection } = placing;
  const { dossier, reply } = await loadReply(tx.db, placing.replyId);
  const stream = streamOfProblem(dossier.problem);
  const selected = select(await textOf(tx.db, reply.eventId, 'body'), reply.receipt, selection);
  const key = placing.key === undefined ? undefined : keyMeantBy(dossier, placing.key);

  const covered = unclearIn(dossier, reply, selection, selected);
  const onKey = covered.filter((passage) => passage.key === key);
  const passages = onKey.length > 0 ? onKey : covered;
  const keys = keysFor(dossier, reply, selected, passages, { as, key });

  const corrections =
    as === 'nothing'
      ? stancesWithout(dossier, reply, selected).filter((each) => (key ?? each.key) === each.key)
      : stancesReplaced(dossier, reply, selected, as, keys);
  if (as === 'nothing' && passages.length + corrections.length === 0 && keys.length === 0) {
    throw new LedgerError(
      'refused',
      'These words do not count for anything now, so there is nothing to take back.',
      'Select the whole of an unclear passage, of a stance’s line or of a concern’s first line.',
    );
  }
  for (const correction of corrections) {
    await tx.append(replyCorrected, { stream, data: { reply: reply.uid, ...correction } });
  }

  const isDissent = as === 'concern' || (as !== 'nothing' && isObjection(as));
  const severity = (isDissent && placing.severity) || null;
  const placed = { reply: reply.uid, line: selected.line, as, severity };
  // With no point to go on, the chart says what is missing.
  for (const key of keys.length > 0 ? keys : [null]) {
    await tx.append(passagePlaced, {
      stream,
      data: { key, passages: passages.map(({ index }) => index), ...placed },
      texts: { words: selected.words },
    });
  }
  return { problemId: dossier.problem.number, keys };
}

export async function unplacePassage(
  tx: Transaction,
  { replyId, passage }: { replyId: number; passage: number },
): Promise<void> {
  const { dossier, reply } = await loadReply(tx.db, replyId);
  const { eventId } = undoablePlacing(dossier.round.context, { reply: reply.uid, passage }) ?? {};
  // Without one, the chart gives the reason for refusing.
  const line = dossier.placements.find((each) => each.eventId === eventId)?.line ?? 1;
  await tx.append(passageUnplaced, {
    stream: streamOfProblem(dossier.problem),
    data: { reply: reply.uid, passage, line },
  });
}

/** The words that a selection stands for, to show before they are placed. */
export async function selectedWords(
  db: Db,
  { replyId, selection }: Pick<Placing, 'replyId' | 'selection'>,
): Promise<{ words: string }> {
  const { reply } = await loadReply(db, replyId);
  return { words: select(await textOf(db, reply.eventId, 'body'), reply.receipt, selection).words };
}

/** Sets the verdict of a reply on one point. One that has no words yet is given the reviewer's. */
export async function correctStance(
  tx: Transaction,
  { replyId, key: typed, stance }: { replyId: number; key: string; stance: Stance | null },
): Promise<{ problemId: number }> {
  const { dossier, reply } = await loadReply(tx.db, replyId);
  const stream = streamOfProblem(dossier.problem);
  const key = keyMeantBy(dossier, typed);
  const problemId = dossier.problem.number;
  await tx.append(replyCorrected, { stream, data: { reply: reply.uid, key, stance } });
  if (stance === null) return { problemId };

  const about = dossier.round.context.unclear.filter(
    (each) => each.reply === reply.uid && each.key === key,
  );
  const hasWords =
    reply.receipt.stances.some((each) => each.key === key && each.reason !== '') ||
    dossier.placements.some((each) => each.replyUid === reply.uid && each.key === key);
  const wasRead = reply.receipt.stances.some((each) => each.key === key);

  if (hasWords || (wasRead && about.length === 0 && !isObjection(stance))) return { problemId };
  for (const { index } of about) {
    await placeWords(tx, { replyId, selection: { passage: index }, as: stance, key });
  }
  if (about.length > 0) return { problemId };

  // There is no telling which of its words are meant, so all of them go with the stance.
  await tx.append(passagePlaced, {
    stream,
    data: { reply: reply.uid, passages: [], line: 1, as: stance, key, severity: null },
    texts: { words: (await textOf(tx.db, reply.eventId, 'body')).trim() },
  });
  return { problemId };
}

function unclearIn(
  { round }: Dossier,
  { uid, receipt }: StoredReply,
  selection: Selection,
  { covers }: Selected,
): Unclear[] {
  const unplaced = round.context.unclear.filter(({ reply }) => reply === uid);
  if (!('passage' in selection)) {
    return unplaced.filter(({ index }) =>
      covers(...linesOfPassageAt(receipt, receipt.unclear[index]?.line ?? 0)),
    );
  }

  const named = unplaced.filter(({ index }) => index === selection.passage);
  if (named.length > 0) return named;
  throw new LedgerError(
    'stale',
    'This passage has already been placed.',
    'Look at the reply again. Select its words there to give them another place.',
  );
}

/** The points on which the words are placed. */
function keysFor(
  dossier: Dossier,
  reply: StoredReply,
  { words, covers }: Selected,
  passages: Unclear[],
  { as, key }: Pick<Placing, 'as' | 'key'>,
): string[] {
  if (as === 'concern') {
    const onWork = reply.sendingUid !== null;
    return keysForConcerns(dossier, [{ text: words }], { onWork }).map(({ key }) => key);
  }
  if (as === 'nothing') {
    const misread = concernsIn(dossier, reply).filter(({ line }) => covers(line));
    return misread.map(({ key }) => key);
  }
  if (key !== undefined) return [key];

  const read = statementsIn(dossier, reply).filter(({ line }) => line && covers(line));
  return [...new Set([...passages, ...read].flatMap(({ key }) => key ?? []))];
}

/** Words that were read as one stance on a point become the other that they are placed as. */
function stancesReplaced(
  dossier: Dossier,
  reply: StoredReply,
  { covers }: Selected,
  as: Stance | 'concern',
  keys: string[],
): Correction[] {
  if (as === 'concern') return [];
  return statementsIn(dossier, reply)
    .filter(({ key, line }) => line !== null && covers(line) && keys.includes(key))
    .map(({ key }) => ({ key, stance: as }));
}

/** What the reply's other words say of each point on which these words counted. */
function stancesWithout(dossier: Dossier, reply: StoredReply, selected: Selected): Correction[] {
  const sources = [
    ...reply.receipt.stances.map(({ key, stance, line }) => ({
      key,
      stance,
      goes: selected.covers(line),
    })),
    ...stancesPlacedIn(dossier, reply).map(({ key, place, line }) => ({
      key,
      stance: place as Stance,
      goes: line === selected.line,
    })),
  ];

  return statementsIn(dossier, reply).flatMap(({ key }) => {
    const own = sources.filter((each) => each.key === key);
    const stance = own.findLast(({ goes }) => !goes)?.stance ?? null;
    return own.some(({ goes }) => goes) ? { key, stance } : [];
  });
}
