import type { Dossier } from '@/server/debate/dossier';
import { analysisRecorded, disagreementResolved, finalRecorded } from '@/server/debate/events';
import { analysisView } from '@/server/debate/views/analysis';
import { boardOf, type PointView } from '@/server/debate/views/board';
import { sameWords } from '@/server/debate/wording';
import { alternativeAdded, alternativeEdited } from '@/server/problems/events';
import { streamOfProblem } from '@/server/problems/find';
import type { Alternative, Event } from '@/server/store/generated/client';
import { dataOf, FOLD_ORDER, textOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';

/** What the person decided on a point, which the selected text was written without. */
export interface NewerCall {
  kind: 'ruling' | 'objection';
  key: string;
  topic: string;
  text: string;
  /** The primary was asked for a final proposal since, and gave the same words. */
  askedAgain: boolean;
}

type Logged = Pick<Event, 'id' | 'type' | 'depth' | 'version' | 'data'>;

/** The brief holds both the text and these, so it may contradict itself. */
export async function newerThanSelectedText(db: Rows, dossier: Dossier): Promise<NewerCall[]> {
  const { problem, selected } = dossier;
  if (!selected) return [];

  const log = await db.event.findMany({
    where: { stream: streamOfProblem(problem), applied: true },
    select: { id: true, type: true, depth: true, version: true, data: true },
    orderBy: FOLD_ORDER,
  });
  const writing = await writingOf(db, dossier, selected, log);
  const resolvedSince = log
    .filter(({ type, depth }) => type === disagreementResolved.type && depth > writing.asked)
    .map((event) => ({ ...dataOf(disagreementResolved, event), depth: event.depth }))
    .filter(({ alternative }) => alternative !== selected.uid);
  const resolvedAt = new Map(
    resolvedSince.map(({ uid, depth }) => [
      dossier.disagreements.find((row) => row.uid === uid)?.number,
      depth,
    ]),
  );

  return boardOf(dossier).flatMap((point): NewerCall[] => {
    const { key, topic, ruling, disagreements } = point;
    if (ruling) {
      const askedAgain = ruledAt(point) <= writing.lastAsked;
      return isNewRuling(point, writing)
        ? [{ kind: 'ruling', key, topic, text: ruling.text, askedAgain }]
        : [];
    }

    return disagreements
      .filter(({ id }) => resolvedAt.has(id))
      .filter(({ resolution }) => resolution === 'accept' || resolution === 'own')
      .map(({ id, resolution, argument, note }) => ({
        kind: 'objection',
        key,
        topic,
        text: resolution === 'own' ? note : argument,
        askedAgain: (resolvedAt.get(id) ?? 0) <= writing.lastAsked,
      }));
  });
}

function ruledAt({ highlights }: PointView): number {
  return (
    highlights.findLast((entry) => entry.kind === 'ruling' && entry.fate === 'stands')?.depth ?? 0
  );
}

/** To rule for the position behind the primary's own text, in just its words, changes nothing. */
function isNewRuling(point: PointView, text: Writing): boolean {
  const { highlights, position, ruling } = point;
  if (ruledAt(point) <= text.asked) return false;

  const { recommended } = text;
  if (recommended === null || ruling?.side !== 'primary' || ruling.text !== position) return true;
  return highlights.some(({ kind, depth }) => kind === 'position' && depth > recommended);
}

/** Depths in the log. */
interface Writing {
  /** How far the writer had read when these words were first written. */
  asked: number;
  /** How far the primary had read when it last gave them as its final proposal, or else 0. */
  lastAsked: number;
  /** Where the primary last gave them as its solution. Null if they are not its solution. */
  recommended: number | null;
}

interface Turn {
  depth: number;
  asOf: string;
  isSolution: boolean;
  isFinal: boolean;
}

type Words = Pick<Alternative, 'title' | 'description'>;

/** A title only names what the description says, so a new one makes no new text. */
function saysTheSame(a: Words, b: Words): boolean {
  return sameWords(a.description || a.title, b.description || b.title);
}

async function writingOf(
  db: Rows,
  dossier: Dossier,
  selected: Alternative,
  log: Logged[],
): Promise<Writing> {
  const isThePrimarys = selected.origin === 'analysis' || selected.origin === 'final';
  const turns = isThePrimarys ? await turnsOffering(db, dossier, selected, log) : [];
  const [first, last] = [turns.at(0), turns.at(-1)];
  if (!first || !last)
    return { asked: await typedAt(db, selected, log), lastAsked: 0, recommended: null };

  const readBy = ({ asOf, depth }: Turn): number =>
    log.find(({ id }) => id === asOf)?.depth ?? depth;
  const final = turns.findLast(({ isFinal }) => isFinal);
  return {
    asked: readBy(first),
    lastAsked: final ? readBy(final) : 0,
    recommended: last.isSolution ? last.depth : null,
  };
}

/** An option is copied from its analysis only when it is selected, and a later turn may repeat it. */
async function turnsOffering(
  db: Rows,
  dossier: Dossier,
  selected: Words,
  log: Logged[],
): Promise<Turn[]> {
  const turns = [];
  for (const event of log) {
    if (event.type === finalRecorded.type) {
      const { alternative, asOf } = dataOf(finalRecorded, event);
      const [written] = wordingsOf(log, alternative);
      if (written && saysTheSame(await wordsIn(db, written), selected))
        turns.push({ depth: event.depth, asOf, isSolution: true, isFinal: true });
    }
    if (event.type === analysisRecorded.type) {
      const { uid, asOf } = dataOf(analysisRecorded, event);
      const analysis = dossier.analyses.find((each) => each.uid === uid);
      const view = analysis && analysisView(dossier, analysis);
      const options = view ? [view.solution, ...view.alternatives] : [];
      const place = options.findIndex((option) => saysTheSame(option, selected));
      if (place !== -1)
        turns.push({ depth: event.depth, asOf, isSolution: place === 0, isFinal: false });
    }
  }
  return turns;
}

async function typedAt(db: Rows, selected: Alternative, log: Logged[]): Promise<number> {
  for (const event of wordingsOf(log, selected.uid))
    if (saysTheSame(await wordsIn(db, event), selected)) return event.depth;
  return selected.depth;
}

function wordingsOf(log: Logged[], uid: string): Logged[] {
  return log.filter(
    (event) =>
      (event.type === alternativeAdded.type && dataOf(alternativeAdded, event).uid === uid) ||
      (event.type === alternativeEdited.type && dataOf(alternativeEdited, event).uid === uid),
  );
}

async function wordsIn(db: Rows, { id }: Logged): Promise<Words> {
  return { title: await textOf(db, id, 'title'), description: await textOf(db, id, 'description') };
}
