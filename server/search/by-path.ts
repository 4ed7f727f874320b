import type { Project } from '@/server/config/project';
import { governingDecisions, type Governing } from '@/server/memory/governed/governing';
import { placeIn } from '@/server/memory/governed/patterns';
import { describeGoverning } from '@/server/memory/governed/wording';
import type { Rows } from '@/server/store/rows';
import { hitsOf, type Hit } from './hits';
import { search, type Search, type SearchResult } from './search';

const LOOKS_LIKE_PATH = /^(?=.*[./])[^\s"]{2,1000}$/;
const MOST_FILES = 20;

/** The decisions that govern a query which is a path, or the end of one such as `pool.ts`. */
async function governingQuery(
  db: Rows,
  project: Project,
  { query, domain, statuses, voices }: Search,
): Promise<Governing[]> {
  if (!LOOKS_LIKE_PATH.test(query.trim())) return [];

  const place = placeIn(query.trim());
  const ending = `/${place.path}`;
  const others = await db.$queryRaw<{ base: string }[]>`
    SELECT DISTINCT base FROM GovernedPath
    WHERE substr(base, -length(${ending})) = ${ending} LIMIT ${MOST_FILES}`;
  const places = [place, ...others.map(({ base }) => ({ ...place, path: base }))];

  return (await governingDecisions(db, project, places, { quick: true })).filter(
    ({ record }) =>
      record.domain === (domain ?? record.domain) &&
      (statuses?.some((status) => status === record.status) ?? true) &&
      (voices?.some((voice) => voice === record.voice) ?? true),
  );
}

/** Like `search`, with the decisions that govern such a query first. */
export async function searchWithPaths(
  db: Rows,
  project: Project,
  request: Search,
): Promise<SearchResult> {
  const byWords = await search(db, request);
  const governing = await governingQuery(db, project, request);
  if (governing.length === 0) return byWords;

  const hits: Hit[] = [];
  const nearest = governing.slice(0, request.limit);
  const found = nearest.map(({ record }) => ({ subjectUid: record.uid, rowKeys: [] }));
  const whole = byWords.partial ? [] : byWords.hits;
  for (const [index, hit] of (await hitsOf(db, found, [])).entries()) {
    const governs = nearest[index] && describeGoverning(nearest[index]);
    hits.push({ ...(whole.find(({ id }) => id === hit.id) ?? hit), governs });
  }

  const all = [...hits, ...whole.filter(({ id }) => !hits.some((hit) => hit.id === id))];
  const more = Math.max(all.length, governing.length) > request.limit;
  return {
    hits: all.slice(0, request.limit),
    partial: false,
    more: more || (byWords.more && !byWords.partial),
  };
}
