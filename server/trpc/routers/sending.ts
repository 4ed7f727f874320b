import { z } from 'zod';
import { participantName } from '@/server/config/reviewer-names';
import { batchOf, requireSending } from '@/server/sending/batch';
import { copyBrief, endByHand } from '@/server/sending/by-hand';
import { diffOf } from '@/server/sending/changes';
import { comparisonPrompt, pasteComparison, startComparison } from '@/server/sending/compare';
import { amendedBrief, approveAddendum, reopenWithFailure } from '@/server/sending/follow-ups';
import { sentParcel } from '@/server/sending/parcel';
import { previewSending } from '@/server/sending/preview';
import { previewRevert, startRevert } from '@/server/sending/revert';
import { send } from '@/server/sending/send';
import { sendingsOf } from '@/server/sending/view';
import { digest, id, model, onProblem, onProblems, requiredText } from '../inputs';
import { anyone, person, router } from '../procedures';

const sendRequest = onProblems.extend({ digest, acceptNoRevert: z.boolean().optional() });

const onSending = z.object({ sendingId: id });
const revertTarget = onSending.extend({ undo: z.boolean().default(false) });
const comparing = onSending.extend({ reviewer: participantName });
const addendum = onSending.extend({
  addendum: requiredText,
  withFailure: z.boolean().default(false),
});

export const sendingRouter = router({
  /** Subproblems are sent only if they are named too. */
  preview: anyone.input(onProblems).query(({ ctx, input }) => previewSending(ctx.caller, input)),

  send: person
    .input(sendRequest.extend({ agent: participantName.optional(), model }))
    .mutation(({ ctx, input }) => send(ctx.caller, input)),

  /** Starts a sending by hand, which `markSent` or `abandon` ends. */
  copyBrief: person.input(sendRequest).mutation(({ ctx, input }) => copyBrief(ctx.caller, input)),

  markSent: person
    .input(onSending)
    .mutation(({ ctx, input }) => endByHand(ctx.caller, input.sendingId, 'sent')),

  abandon: person
    .input(onSending)
    .mutation(({ ctx, input }) => endByHand(ctx.caller, input.sendingId, 'cancelled')),

  /** Newest first. */
  list: anyone
    .input(onProblem)
    .query(({ ctx, input }) => ctx.read((db) => sendingsOf(db, input.problemId))),

  /** Exactly what was sent. */
  text: anyone
    .input(onSending)
    .query(({ ctx, input }) =>
      ctx.read(async (db) => (await sentParcel(db, await batchOf(db, input.sendingId))).text),
    ),

  diff: anyone
    .input(onSending)
    .query(({ ctx, input }) =>
      ctx.read(async (db) => diffOf(db, await requireSending(db, input.sendingId))),
    ),

  previewRevert: anyone
    .input(revertTarget)
    .query(({ ctx, input }) => previewRevert(ctx.caller, input)),

  /** `goOn` accepts the conflicts, or the moved HEAD, that the preview showed. */
  revert: person
    .input(revertTarget.extend({ digest, goOn: z.boolean().optional() }))
    .mutation(({ ctx, input }) => startRevert(ctx.caller, input)),

  compare: person
    .input(comparing.extend({ model }))
    .mutation(({ ctx, input }) => startComparison(ctx.caller, input)),

  comparisonPrompt: anyone
    .input(onSending)
    .query(({ ctx, input }) => ctx.read((db) => comparisonPrompt(db, input.sendingId))),

  pasteComparison: person
    .input(comparing.extend({ answer: requiredText }))
    .mutation(({ ctx, input }) => ctx.write((tx) => pasteComparison(tx, input))),

  previewAddendum: anyone
    .input(addendum)
    .query(({ ctx, input }) => ctx.read((db) => amendedBrief(db, input))),

  approveAddendum: person
    .input(addendum.extend({ digest }))
    .mutation(({ ctx, input }) => ctx.write((tx) => approveAddendum(tx, input))),

  reopenWithFailure: person
    .input(onSending)
    .mutation(({ ctx, input }) => ctx.write((tx) => reopenWithFailure(tx, input))),
});
