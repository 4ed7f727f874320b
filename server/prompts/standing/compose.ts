import type { Project } from '@/server/config/project';
import type { Dossier } from '@/server/debate/dossier';
import { detailOf } from '@/server/memory/detail';
import { revisitedUidOf } from '@/server/memory/succession';
import { STANDING_STATUSES } from '@/server/memory/types';
import { decisionsBearingOn, foremost, type Bearing, type Matter } from '@/server/search/bearing';
import { gistOf } from '@/server/search/gist';
import { decisionsShownIn, type Shown } from '@/server/search/shown-decisions';
import type { Rows } from '@/server/store/rows';
import type { Part } from '../background';
import { lines, section } from '../text';
import { entryOf } from './entry';
import forAnalysis from './for-analysis.md?raw';
import forPlan from './for-plan.md?raw';
import forReviewer from './for-reviewer.md?raw';
import { matterOfDebate } from './matter';
import { titlesOf } from './titles';

export const STANDING_HEADING = 'Earlier decisions';

const IN_FULL = { governing: 4, byWords: 3 };
const MOST_TESTIMONY = 2;
const ADVICE = { analysis: forAnalysis, plan: forPlan };

/** What a prompt is told of earlier decisions: some in full, and others in a line each. */
export interface Standing {
  entries: (Shown & { text: string })[];
  titles: (Shown & { text: string })[];
  /** Those that an earlier prompt of the debate named, and that no longer stand. */
  lapsed: Shown[];
}

export const NOTHING_STANDS: Standing = { entries: [], titles: [], lapsed: [] };

interface Scope {
  /** Lists the other standing decisions too, and not only those that govern the files. */
  withTitles?: boolean;
  /** The uid of a record that comes first, whatever its words. */
  revisited?: string | null;
}

export async function standingInDebate(
  db: Rows,
  project: Project,
  dossier: Dossier,
  scope: Pick<Scope, 'withTitles'> = {},
): Promise<Standing> {
  const revisited = await revisitedUidOf(db, dossier.problem.uid);
  const standing = await standingOn(db, project, matterOfDebate(dossier), { ...scope, revisited });

  const shown = new Map(
    (await decisionsShownIn(db, dossier.problem)).map((each) => [each.uid, each]),
  );
  for (const { uid } of standing.entries) shown.delete(uid);
  const where = { uid: { in: [...shown.keys()] }, status: { in: STANDING_STATUSES } };
  for (const { uid } of await db.decisionRecord.findMany({ where })) shown.delete(uid);
  return { ...standing, lapsed: [...shown.values()] };
}

/** It asks git how the code has moved, so call it outside the write lock. */
export async function standingOn(
  db: Rows,
  project: Project,
  matter: Matter,
  { withTitles = false, revisited }: Scope = {},
): Promise<Standing> {
  const first = await db.decisionRecord.findMany({
    where: { uid: revisited ?? '', status: { not: 'deleted' } },
  });
  const except = [...matter.except, ...first.map(({ uid }) => uid)];
  const bearing = await decisionsBearingOn(db, project, { ...matter, except });
  const inFull = [
    ...first.map((record) => ({ record, governs: null })),
    ...withLittleTestimony(foremost(bearing, IN_FULL)),
  ];

  const words = matter.drafts.flatMap(({ title, context }) => [title, context]).join('\n');
  const stems = new Set(inFull.length > 0 ? gistOf(words).keys() : []);
  const entries: Standing['entries'] = [];
  for (const { record, governs } of inFull) {
    const detail = await detailOf(db, record);
    const text = entryOf(detail, { isRevisited: record.uid === revisited, governs, stems });
    entries.push({ uid: record.uid, label: detail.label, text });
  }

  const titles = await titlesOf(db, {
    first: bearing.filter(({ governs }) => withTitles || governs !== null),
    except: [...except, ...entries.map(({ uid }) => uid)],
    withOthers: withTitles,
  });
  return { entries, titles, lapsed: [] };
}

/** For whoever proposes: in an `analysis`, which has points, or in a `plan`, which is only text. */
export function standingForPrimary(standing: Standing, form: keyof typeof ADVICE): string {
  return section(
    STANDING_HEADING,
    partsOf(standing, ADVICE[form]).map(({ text }) => text),
  );
}

/** For a reviewer. */
export function standingParts(standing: Standing): Part[] {
  return partsOf(standing, forReviewer);
}

/** For a chat, which still holds what it was told of them. */
export function lapsedParts({ lapsed }: Standing): Part[] {
  return lapsed.map(({ uid, label }) => ({
    id: `standing:lapsed:${uid}`,
    text: `Record ${label} no longer stands. Do not judge by it.`,
  }));
}

function partsOf({ entries, titles }: Standing, advice: string): Part[] {
  if (entries.length + titles.length === 0) return [];

  const list =
    titles.length > 0 && lines('In brief, these stand too:', ...titles.map(({ text }) => text));
  return [
    { id: 'standing:advice', text: advice.trim() },
    ...entries.map(({ uid, text }) => ({ id: `standing:${uid}`, text })),
    ...(list ? [{ id: 'standing:titles', text: list }] : []),
  ];
}

function withLittleTestimony(all: Bearing[]): Bearing[] {
  const surplus = all.filter(({ record }) => record.voice === 'agent').slice(MOST_TESTIMONY);
  return all.filter((each) => !surplus.includes(each));
}
