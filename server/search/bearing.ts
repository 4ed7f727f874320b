import type { Project } from '@/server/config/project';
import { governingDecisions } from '@/server/memory/governed/governing';
import { testimonyLast } from '@/server/memory/types';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { filesNamedIn } from './named-files';
import { findPrecedents, type Draft } from './precedents';

/** A problem, a proposal or a change, as far as earlier decisions can be found by it. */
export interface Matter {
  drafts: Draft[];
  /** Files that it is known to concern. Those that its drafts name are added. */
  paths?: string[];
  /** The uids of records not to give. */
  except: string[];
}

export interface Bearing {
  record: DecisionRecord;
  /** A file concerned that it governs. Null if it was found by words alone. */
  governs: string | null;
}

const BY_WORDS = 8;
const MOST_PATHS = 300;

/** Those that govern its files, then those found by its words. One found both ways comes first. */
export async function decisionsBearingOn(
  db: Rows,
  project: Project,
  { drafts, paths = [], except }: Matter,
): Promise<Bearing[]> {
  const found: DecisionRecord[][] = [];
  for (const draft of drafts)
    found.push(await findPrecedents(db, draft, { limit: BY_WORDS, except }));
  const byWords = new Map(inTurn(found).map((record) => [record.uid, record]));

  const texts = drafts.flatMap(({ title, context }) => [title, context]);
  const concerned = new Set([...paths, ...(await filesNamedIn(db, project, texts.join('\n')))]);
  const governing = (
    await governingDecisions(db, project, [...concerned].slice(0, MOST_PATHS), { quick: true })
  ).filter(({ record }) => !except.includes(record.uid));

  const governed = new Map(governing.map(({ record, path }) => [record.uid, path]));
  const ordered = new Map(
    [
      ...[...byWords.values()].filter(({ uid }) => governed.has(uid)),
      ...governing.map(({ record }) => record),
      ...byWords.values(),
    ].map((record) => [record.uid, record]),
  );
  return [...ordered.values()]
    .sort(testimonyLast)
    .map((record) => ({ record, governs: governed.get(record.uid) ?? null }));
}

/** The first few of each kind, so that a file with many decisions leaves room for the others. */
export function foremost(all: Bearing[], most: { governing: number; byWords: number }): Bearing[] {
  const kept = new Set([
    ...all.filter(({ governs }) => governs !== null).slice(0, most.governing),
    ...all.filter(({ governs }) => governs === null).slice(0, most.byWords),
  ]);
  return all.filter((each) => kept.has(each));
}

/** The best of each list, then the second of each. Scores of different queries do not compare. */
function inTurn<Item>(lists: Item[][]): Item[] {
  return Array.from({ length: BY_WORDS }, (_, place) =>
    lists.flatMap((list) => list.slice(place, place + 1)),
  ).flat();
}
