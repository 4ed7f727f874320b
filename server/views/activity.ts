import { LedgerError } from '@/server/errors';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import { fromJson, type Db } from '@/server/store/db';
import type { LoggedEvent } from '@/server/store/event';
import { toLoggedEvent } from '@/server/store/log';
import { describeEvent } from './describe-event';
import { wentWrong } from './went-wrong';

export interface ActivityRow extends Pick<
  LoggedEvent,
  'id' | 'type' | 'at' | 'actor' | 'authority' | 'channel'
> {
  /** Pass the last one as `before` for the next page. */
  seq: number;
  key: string | null;
  jobId: string | null;
  summary: string;
  failed: boolean;
  /** The names of its texts, which `eventTexts` gives. */
  texts: string[];
}

/** A problem's events, newest first. */
export async function activityOf(
  db: Db,
  { problemId, before, limit }: { problemId: number; before?: number; limit: number },
): Promise<ActivityRow[]> {
  const problem = await requireProblem(db, problemId);
  const rows = await db.event.findMany({
    where: { stream: streamOfProblem(problem), seq: { lt: before } },
    orderBy: { seq: 'desc' },
    take: limit,
  });

  return rows.map((row) => {
    const { id, type, at, actor, authority, channel, data } = toLoggedEvent(row);
    const { seq, key, correlation: jobId } = row;
    const summary = describeEvent(type, data);
    const texts = Object.keys(fromJson<object>(row.digests));
    return {
      seq,
      id,
      type,
      at,
      actor,
      authority,
      channel,
      key,
      jobId,
      summary,
      failed: wentWrong(type, data),
      texts,
    };
  });
}

/** What was stored with an event, word for word: prompts, raw answers, handoffs and briefs. */
export async function eventTexts(
  db: Db,
  eventId: string,
): Promise<{ name: string; body: string }[]> {
  const event = await db.event.findUnique({ where: { id: eventId }, include: { texts: true } });
  if (!event)
    throw new LedgerError(
      'not_found',
      'There is no such event.',
      'Use an id from the activity list.',
    );
  return event.texts.map(({ name, body }) => ({ name, body }));
}
