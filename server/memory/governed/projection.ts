import type { Comparison } from '@/server/checkpoints/compare';
import { fromJson } from '@/server/store/db';
import { subjectOf, type LoggedEvent } from '@/server/store/event';
import { textOf } from '@/server/store/log';
import { on, type Projection } from '@/server/store/projection';
import { MASK } from '@/server/store/redaction';
import type { Rows } from '@/server/store/rows';
import { governedPathsChanged, governedPathsNamed } from './events';
import { baseOf } from './patterns';
import { quotesBehind, workInPlace } from './resting';
import type { Ground } from './types';

type Dated = { path: string; since: string };

const CHANGES_QUOTES = new Set(['problem.approved', 'evidence.added']);
const CHANGES_WORK = new Set([
  'problem.approved',
  'approval.amended',
  'sending.changesRecorded',
  'sending.ended',
  'sending.filesApplied',
  'sending.filesRestored',
]);

/** Of a path that is given twice, the first counts. */
async function add(
  db: Rows,
  recordUid: string,
  ground: Ground | 'removed',
  paths: Dated[],
): Promise<void> {
  const distinct = new Map(paths.toReversed().map(({ path, since }) => [path, since]));
  for (const [path, since] of distinct) {
    if (path.includes(MASK)) continue;
    await db.governedPath.createMany({
      data: { recordUid, ground, path, base: baseOf(path), since },
    });
  }
}

async function replace(db: Rows, recordUid: string, ground: Ground, paths: Dated[]): Promise<void> {
  await db.governedPath.deleteMany({ where: { recordUid, ground } });
  await add(db, recordUid, ground, paths);
}

function pathsOf({ texts, at }: LoggedEvent<unknown, 'paths'>): Dated[] {
  return fromJson<string[]>(texts.paths).map((path) => ({ path, since: at }));
}

const changed = on(governedPathsChanged, async (db, event) => {
  const recordUid = subjectOf(event);
  const isTestimony = await db.decisionRecord.count({ where: { uid: recordUid, voice: 'agent' } });
  if (event.authority !== 'person' && !isTestimony) return;

  const paths = pathsOf(event);
  for (const { path } of paths) {
    await db.governedPath.deleteMany({
      where: { recordUid, path, ground: { in: ['added', 'removed'] } },
    });
  }
  if (event.data.change !== 'forgotten') await add(db, recordUid, event.data.change, paths);
});

/** A lock file changes with every decision, and so tells nothing about any. */
async function builtPaths(db: Rows, event: LoggedEvent): Promise<Dated[]> {
  const built: Dated[][] = [];
  for (const { changesEventId, createdAt } of await workInPlace(db, subjectOf(event))) {
    const summary =
      changesEventId === event.id
        ? (event.texts.summary ?? '')
        : await textOf(db, changesEventId, 'summary');
    const { files } = fromJson<Pick<Comparison, 'files'>>(summary);
    const written = files.filter(({ generated, withheld }) => !generated && withheld !== 'ignored');
    built.push(written.map(({ path }) => ({ path, since: createdAt })));
  }
  return built.flat();
}

/** Comes after the projections of sendings and of the memory, whose rows it reads. */
export const problemPathsProjection: Projection = {
  stream: 'problem',
  events: [governedPathsChanged],
  projectors: [changed],

  async afterEach(db, event) {
    const uid = subjectOf(event);
    if (CHANGES_WORK.has(event.type)) await replace(db, uid, 'built', await builtPaths(db, event));
    if (!CHANGES_QUOTES.has(event.type)) return;

    const record = await db.decisionRecord.findUnique({ where: { uid } });
    if (record) await replace(db, uid, 'quoted', await quotesBehind(db, record));
  },

  clear: (db, recordUid) => db.governedPath.deleteMany({ where: { recordUid } }),
};

export const recordPathsProjection: Projection = {
  stream: 'record',
  events: [governedPathsChanged, governedPathsNamed],
  projectors: [
    changed,
    on(governedPathsNamed, (db, event) => replace(db, subjectOf(event), 'named', pathsOf(event))),
  ],
  clear: problemPathsProjection.clear,
};
