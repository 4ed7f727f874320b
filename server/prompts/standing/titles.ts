import { labelOfRecord } from '@/server/memory/find';
import { STANDING_STATUSES, stands } from '@/server/memory/types';
import type { Bearing } from '@/server/search/bearing';
import type { Shown } from '@/server/search/shown-decisions';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { clipped } from '@/server/wording';
import { quoted } from '../text';

const MOST_TITLES = 60;
const CHARACTERS = 90;

/**
 * Standing decisions in a line each, by which a model can know one that shares no word with the
 * problem. After those that bear on it come the newest, the person's before imported ones.
 */
export async function titlesOf(
  db: Rows,
  { first, except, withOthers }: { first: Bearing[]; except: string[]; withOthers: boolean },
): Promise<(Shown & { text: string })[]> {
  const rows = first.map(({ record }) => record);
  for (const voice of withOthers ? ['person', 'imported'] : []) {
    const newest = await db.decisionRecord.findMany({
      where: { voice, status: { in: STANDING_STATUSES }, uid: { notIn: except } },
      orderBy: [{ date: 'desc' }, { number: 'desc' }],
      take: MOST_TITLES,
    });
    rows.push(...newest);
  }

  const standing = rows.filter(
    (row) => stands(row) && row.voice !== 'agent' && !except.includes(row.uid),
  );
  return [...new Map(standing.map((row) => [row.uid, row])).values()]
    .slice(0, MOST_TITLES)
    .map((row) => ({ uid: row.uid, label: labelOfRecord(row), text: lineOf(row) }));
}

/** A title is often only the question, so what was decided follows it. */
function lineOf(row: DecisionRecord): string {
  const texts = [...new Set([row.title, row.text])].filter(Boolean);
  const words = texts.map((text) => quoted(clipped(text, CHARACTERS))).join(': ');
  const source = row.status === 'unknown' ? ' (imported, status unknown)' : ' (imported)';
  return `- ${labelOfRecord(row)}${row.voice === 'imported' ? source : ''} ${words}`;
}
