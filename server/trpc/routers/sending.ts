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
import { calls, reads, readsBy, writes } from '../resolvers';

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
  preview: anyone.input(onProblems).query(calls(previewSending)),

  send: person
    .input(sendRequest.extend({ agent: participantName.optional(), model }))
    .mutation(calls(send)),

  /** Starts a sending by hand, which `markSent` or `abandon` ends. */
  copyBrief: person.input(sendRequest).mutation(calls(copyBrief)),

  markSent: person
    .input(onSending)
    .mutation(({ ctx, input }) => endByHand(ctx.caller, input.sendingId, 'sent')),

  abandon: person
    .input(onSending)
    .mutation(({ ctx, input }) => endByHand(ctx.caller, input.sendingId, 'cancelled')),

  /** Newest first. */
  list: anyone.input(onProblem).query(readsBy('problemId', sendingsOf)),

  /** Exactly what was sent. */
  text: anyone
    .input(onSending)
    .query(({ ctx, input }) =>
      ctx.read(async (db) => (await sentParcel(db, await batchOf(db, input.sendingId))).text),
    ),

  diff: anyone
    .input(onSending)
    .query(reads(async (db, { sendingId }) => diffOf(db, await requireSending(db, sendingId)))),

  previewRevert: anyone.input(revertTarget).query(calls(previewRevert)),

  /** `goOn` accepts the conflicts, or the moved HEAD, that the preview showed. */
  revert: person
    .input(revertTarget.extend({ digest, goOn: z.boolean().optional() }))
    .mutation(calls(startRevert)),

  compare: person.input(comparing.extend({ model })).mutation(calls(startComparison)),

  comparisonPrompt: anyone.input(onSending).query(readsBy('sendingId', comparisonPrompt)),

  pasteComparison: person
    .input(comparing.extend({ answer: requiredText }))
    .mutation(writes(pasteComparison)),

  previewAddendum: anyone.input(addendum).query(reads(amendedBrief)),

  approveAddendum: person.input(addendum.extend({ digest })).mutation(writes(approveAddendum)),

  reopenWithFailure: person.input(onSending).mutation(writes(reopenWithFailure)),
});
