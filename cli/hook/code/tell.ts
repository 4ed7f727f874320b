import type { Governing } from '@/server/memory/governed/governing';
import { reasonsOf } from '@/server/memory/governed/why';
import { reminderOf } from '@/server/prompts/reminder';
import type { Rows } from '@/server/store/rows';
import type { Told } from './told';

/** More would leave too little room for each. The others come with the next read or edit. */
const MOST_AT_ONCE = 3;

/** The text for the nearest of `news`, which then count as told. In a run too: a brief has none of them. */
export async function tell(db: Rows, news: Governing[], told: Told): Promise<string> {
  const nearest = await reasonsOf(db, news.slice(0, MOST_AT_ONCE));
  const own = nearest.filter((_, index) => told.claim(news[index]?.record.eventId ?? ''));
  return own.length > 0 ? reminderOf(own, news.length - nearest.length) : '';
}
