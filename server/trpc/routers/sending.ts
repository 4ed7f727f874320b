import { z } from 'zod';
import { participantName } from '@/server/config/reviewer-names';
import { approveAddendum, previewAddendum } from '@/server/sending/addendum';
import { branchResult, previewApplying, startApplying } from '@/server/sending/apply';
import { batchOf, requireSending } from '@/server/sending/batch';
import { copyBrief, endByHand } from '@/server/sending/by-hand';
import { diffOf } from '@/server/sending/changes';
import { commentOnLine, withdrawComment } from '@/server/sending/comments';
import { fixablesOf } from '@/server/sending/fixables';
import { acceptWork, fix, reopenWithFailure } from '@/server/sending/follow-ups';
import {
  copyKeptFiles,
  describeCopy,
  discardResult,
  removePrivateCopy,
} from '@/server/sending/kept';
import { sentParcel } from '@/server/sending/parcel';
import { previewArrangements, previewSending } from '@/server/sending/preview';
import { previewRevert, startRevert } from '@/server/sending/revert';
import { pasteWorkReview, startWorkReview } from '@/server/sending/review';
import { reviewPrompt } from '@/server/sending/review-prompt';
import { send } from '@/server/sending/send';
import { sendingsOf, sendingView } from '@/server/sending/view';
import { digest, id, model, onProblem, onProblems, requiredText, text } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, reads, readsBy, writes } from '../resolvers';

const sendRequest = onProblems.extend({ digest, acceptNoRevert: z.boolean().optional() });

const onSending = z.object({ sendingId: id });
const revertTarget = onSending.extend({ undo: z.boolean().default(false) });
const consent = { digest, goOn: z.boolean().optional() };
const paths = z.array(z.string().min(1)).optional();
const assignment = { agent: participantName.optional(), model, review: z.boolean().optional() };
const addendum = onSending.extend({
  addendum: text.default(''),
  items: z.array(z.string()).default([]),
});

export const sendingRouter = router({
  /** Subproblems are sent only if they are named too. */
  preview: anyone.input(onProblems).query(calls(previewSending)),

  /** What `preview` says besides the text, for a problem that is yet to be approved. */
  arrangements: anyone.input(onProblem).query(calls(previewArrangements)),

  send: person.input(sendRequest.extend(assignment)).mutation(calls(send)),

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

  previewApply: anyone.input(onSending).query(calls(previewApplying)),

  /** For a result that was kept. `goOn` accepts the conflicts, or the other branch, that were shown. */
  applyResult: person.input(onSending.extend(consent)).mutation(calls(startApplying)),

  branch: person
    .input(onSending.extend({ name: z.string().trim().min(1).max(200).optional() }))
    .mutation(calls(branchResult)),

  discard: person.input(onSending).mutation(calls(discardResult)),

  copyKeptFiles: person.input(onSending.extend({ paths })).mutation(calls(copyKeptFiles)),

  privateCopy: anyone.query(({ ctx }) => describeCopy(ctx.caller)),

  removePrivateCopy: person.mutation(({ ctx }) => removePrivateCopy(ctx.caller)),

  previewRevert: anyone.input(revertTarget).query(calls(previewRevert)),

  /** `goOn` accepts the conflicts, or the moved HEAD, that the preview showed. */
  revert: person
    .input(revertTarget.extend({ ...consent, paths, restIsMine: z.boolean().optional() }))
    .mutation(calls(startRevert)),

  review: person
    .input(onSending.extend({ reviewers: z.array(participantName).optional() }))
    .mutation(calls(startWorkReview)),

  reviewPrompt: anyone
    .input(onSending)
    .query(({ ctx, input: { sendingId } }) =>
      ctx.read(async (db) => (await reviewPrompt(db, ctx.ledger.project, sendingId)).text),
    ),

  pasteReview: person
    .input(onSending.extend({ reviewer: participantName, body: requiredText }))
    .mutation(calls(pasteWorkReview)),

  comment: person
    .input(
      onSending.extend({
        path: z.string(),
        line: id,
        removed: z.boolean().default(false),
        body: requiredText,
      }),
    )
    .mutation(writes(commentOnLine)),

  withdrawComment: person
    .input(onSending.extend({ commentId: digest }))
    .mutation(writes(withdrawComment)),

  /** What can be ticked for an addendum. */
  fixables: anyone
    .input(onSending)
    .query(
      reads(async (db, { sendingId }) =>
        fixablesOf(await sendingView(db, await requireSending(db, sendingId))),
      ),
    ),

  previewAddendum: anyone.input(addendum).query(calls(previewAddendum)),

  approveAddendum: person.input(addendum.extend({ digest })).mutation(calls(approveAddendum)),

  /** Approves the addendum, and has the agent go on from its own work. */
  fix: person.input(addendum.extend({ digest, ...assignment })).mutation(calls(fix)),

  accept: person.input(onSending).mutation(writes(acceptWork)),

  reopenWithFailure: person.input(onSending).mutation(writes(reopenWithFailure)),
});
