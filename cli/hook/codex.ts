import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { limits } from '@/server/limits';
import { PLAN_ACCEPTED } from './code/events';
import { contextFor, type Dialect } from './dialect';

const stopping = z.object({
  hook_event_name: z.literal('Stop'),
  turn_id: z.string(),
  transcript_path: z.string(),
});

const accepted = z.object({
  hook_event_name: z.literal('UserPromptSubmit'),
  prompt: z.literal(PLAN_ACCEPTED),
  transcript_path: z.string(),
});

const planItem = z.object({
  payload: z.object({
    type: z.literal('item_completed'),
    turn_id: z.string(),
    item: z.object({ type: z.literal('Plan'), text: z.string() }),
  }),
});

/** The hook runs after every turn of a transcript that only grows, and a plan comes at a turn's end. */
const TAIL_BYTES = 4 * limits.planBytes;

export const codex: Dialect = {
  async read(input) {
    const yes = accepted.safeParse(input).data;
    const approved = yes && (await lastPlanIn(yes.transcript_path));
    if (approved) return { kind: 'approved', plan: approved };

    const stop = stopping.safeParse(input).data;
    const plan = stop && (await lastPlanIn(stop.transcript_path, stop.turn_id));
    return plan === undefined ? null : { kind: 'plan', plan };
  },

  sendBack: (reason) => ({ decision: 'block', reason }),
  approve: () => null,
  addContext: contextFor('UserPromptSubmit'),
};

/** Codex has no event for a plan, and takes it out of the message that it gives a hook. */
async function lastPlanIn(transcript: string, turn?: string): Promise<string | undefined> {
  const stats = await stat(transcript).catch(() => null);
  if (!stats?.isFile()) return undefined;

  const tail = createReadStream(transcript, { start: Math.max(0, stats.size - TAIL_BYTES) });
  let plan: string | undefined;
  for await (const line of createInterface({ input: tail, crlfDelay: Infinity })) {
    const payload = line.includes('"Plan"') ? planItem.safeParse(jsonIn(line)).data?.payload : null;
    if (payload && (turn === undefined || payload.turn_id === turn)) plan = payload.item.text;
  }
  return plan;
}

/** The first line may be cut, and the last half written. */
function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
