import { randomUUID } from 'node:crypto';
import { settleSuccession } from '@/server/memory/succession';
import { problemStateOf, streamOfProblem } from '@/server/problems/find';
import { untangle } from '@/server/problems/untangle';
import type { EventType } from '@/server/store/event';
import type { Problem } from '@/server/store/generated/client';
import type { Transaction } from '@/server/store/store';
import { conflictSettled } from './events';
import { slotOf, type ProblemEvent } from './slots';
import type { Story } from './story';

export interface Settlement {
  kept: ProblemEvent[];
  dropped: ProblemEvent[];
}

/** Keeps an act whole: with all that it rests on, and without any rival of those. */
export function keeping(story: Story, act: ProblemEvent): Settlement {
  const whole = new Set([act]);
  for (const each of whole) for (const ground of story.groundsOf(each)) whole.add(ground);

  const slots = story.bySlot(new Set());
  const kept = new Set(whole);
  const rivals = [...whole].flatMap((own) => {
    const acts = slots.get(slotOf(own) ?? '') ?? [];
    if (!story.latestOf(acts).includes(own) && own !== act) return [];

    const beside = acts.filter((each) => story.areSideBySide(each, own) && !whole.has(each));
    for (const rival of beside) for (const each of story.lineOf(own, rival, acts)) kept.add(each);
    return beside;
  });

  const dropped = withDependants(story, rivals);
  const resting = withDependants(story, [act]);
  return {
    kept: [...new Set([...kept, ...resting])].filter((each) => !dropped.includes(each)),
    dropped,
  };
}

/** For two events that clash. One that is no act of the person is never dropped. */
export function preferring(story: Story, kept: ProblemEvent, other: ProblemEvent): Settlement {
  const lineOf = (act: ProblemEvent, beside: ProblemEvent): ProblemEvent[] =>
    story.lineOf(act, beside, story.bySlot(new Set()).get(slotOf(act) ?? '') ?? []);
  return {
    kept: withDependants(story, lineOf(kept, other)),
    dropped: withDependants(story, lineOf(other, kept)),
  };
}

export function dropping(story: Story, act: ProblemEvent): Settlement {
  return { kept: [], dropped: withDependants(story, [act]) };
}

function withDependants(story: Story, acts: ProblemEvent[]): ProblemEvent[] {
  const all = new Set(acts);
  for (const act of story.acts) {
    if (story.groundsOf(act).some((ground) => all.has(ground))) all.add(act);
  }
  return [...all];
}

export async function recordSettlement(
  tx: Transaction,
  problem: Problem,
  { kept, dropped }: Settlement,
): Promise<void> {
  const stream = streamOfProblem(problem);
  const idsOf = (events: ProblemEvent[]): string[] => events.map(({ id }) => id);
  await tx.append(conflictSettled, {
    stream,
    data: { kept: idsOf(kept), dropped: idsOf(dropped) },
  });
  await tx.refold([stream]);
  await untangle(tx);
  await settleSuccession(tx, problem);
}

/** Does a lost act again, as things are now. A chart that still refuses it says why. */
export async function redo(
  tx: Transaction,
  problem: Problem,
  eventType: EventType,
  { data, texts }: ProblemEvent,
): Promise<void> {
  const { selection } = (await problemStateOf(tx.rows, problem)).context;
  const now = {
    ...data,
    ...('number' in data && { uid: randomUUID() }),
    ...('replaces' in data && { replaces: selection?.uid ?? null }),
  };
  await tx.append(eventType, { stream: streamOfProblem(problem), data: now, texts });
  await settleSuccession(tx, problem);
}
