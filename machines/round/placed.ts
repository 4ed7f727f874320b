import type { Placed, RoundContext } from './context';
import type { EventOf } from './events';

/** The person's placing of one whole passage can be undone. Any other overtakes those on its point. */
export function placedAfter(context: RoundContext, event: EventOf<'passage.placed'>): Placed[] {
  const { id: eventId, reply: uid, passages, as, key, authority } = event;
  const reply = context.replies.find((each) => each.uid === uid);
  const passage = context.unclear.find((each) => each.reply === uid && each.index === passages[0]);
  const isPlain = passages.length === 1 && (as !== 'nothing' || key === null);
  if (!reply || !passage || !isPlain || authority !== 'person') return placedExcept(context, event);

  const stance = reply.stances.find((each) => each.key === key)?.stance ?? null;
  return [...context.placed, { passage, eventId, as, key, stance, hadVerdict: reply.hasVerdict }];
}

export function placedExcept(
  { placed }: RoundContext,
  { reply, key }: { reply: string; key: string | null },
): Placed[] {
  return placed.filter((each) => key === null || each.passage.reply !== reply || each.key !== key);
}

/** Undefined if it cannot be undone. Placings on one point are undone last first. */
export function undoablePlacing(
  { placed }: RoundContext,
  { reply, passage }: { reply: string; passage: number },
): Placed | undefined {
  const own = placed.filter((each) => each.passage.reply === reply);
  const named = own.find((each) => each.passage.index === passage);
  const isLast = named?.key === null || named === own.findLast(({ key }) => key === named?.key);
  return isLast ? named : undefined;
}
