import { z } from 'zod';
import { runLong } from '@/server/long-work/run';
import { maskDrafts } from '@/server/redaction/drafts';
import { worded } from '@/server/redaction/wording';
import { decline, listPending } from '@/server/redaction/pending';
import { countPendingRedactions } from '@/server/store/tombstones';
import { followed } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, reads } from '../resolvers';

const eventId = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{8,64}$/, 'must be an event’s id, or at least its first 8 digits');

const request = z.object({
  what: z.union([
    z.strictObject({ text: z.string() }),
    z.strictObject({ eventId, names: z.array(z.string()).min(1).optional() }),
    z.strictObject({ confirm: z.array(eventId) }),
  ]),
  reason: z.string().max(2000).default(''),
  ...followed,
});

export const redactionsRouter = router({
  /** It changes nothing. It is a mutation so that the text travels in a body, not in an address. */
  preview: person
    .input(request)
    .mutation(async ({ ctx, input }) =>
      worded(await runLong(ctx.caller, 'previewRedaction', input.what, input)),
    ),

  redact: person
    .input(request)
    .mutation(async ({ ctx, input }) => worded(await runLong(ctx.caller, 'redact', input, input))),

  /** For texts that the caller holds, such as a browser's drafts. It changes nothing. */
  mask: person
    .input(
      z.object({
        since: z.string(),
        within: z.array(z.string()),
        onceSaved: z.array(z.string()).default([]),
      }),
    )
    .mutation(calls(maskDrafts)),

  /** Those that came by import or sync, for a text that this ledger still holds. */
  pending: anyone
    .input(z.object({ declined: z.boolean().default(false) }).prefault({}))
    .query(reads(listPending)),

  decline: person.input(z.object({ tombstoneIds: z.array(eventId) })).mutation(calls(decline)),

  pendingCount: anyone.query(({ ctx }) => ctx.read(countPendingRedactions)),
});
