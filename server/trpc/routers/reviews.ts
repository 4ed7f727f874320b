import { z } from 'zod';
import { STANCES } from '@/machines/stance';
import { participantName } from '@/server/config/reviewer-names';
import { correctStance } from '@/server/debate/add-reply';
import { chooseReviewers, skipReviewer } from '@/server/debate/panel';
import { replyView } from '@/server/debate/views/reviewers';
import { resumeIfReady } from '@/server/flows/cycle/resume';
import { copyHandoff, peekHandoff, recordedHandoff } from '@/server/flows/handoffs/handoff';
import { pasteReply, startReview } from '@/server/flows/review';
import { reviewerScorecard } from '@/server/flows/views/scorecard';
import { id, model, onProblem, pointKey, rawText } from '../inputs';
import { anyone, person, router } from '../procedures';

const onReviewer = onProblem.extend({ reviewer: participantName });
const onReply = z.object({ replyId: id });
const handoff = onReviewer.extend({
  full: z.boolean().optional(),
  attachments: z.array(z.string().trim().min(1).max(1000)).max(50).optional(),
});

export const reviewsRouter = router({
  peekHandoff: anyone.input(handoff).query(({ ctx, input }) => peekHandoff(ctx.caller, input)),

  copyHandoff: anyone.input(handoff).mutation(({ ctx, input }) => copyHandoff(ctx.caller, input)),

  handoff: anyone
    .input(z.object({ handoffId: id }))
    .query(({ ctx, input }) => ctx.read((db) => recordedHandoff(db, input.handoffId))),

  addReply: anyone
    .input(onReviewer.extend({ body: rawText }))
    .mutation(({ ctx, input }) => pasteReply(ctx.caller, input)),

  reply: anyone
    .input(onReply)
    .query(({ ctx, input }) => ctx.read((db) => replyView(db, input.replyId))),

  correctStance: person
    .input(onReply.extend({ key: pointKey, stance: z.enum(STANCES).nullable() }))
    .mutation(({ ctx, input }) => ctx.write((tx) => correctStance(tx, input))),

  run: anyone
    .input(onReviewer.extend({ model }))
    .mutation(({ ctx, input }) => startReview(ctx.caller, input)),

  skip: person.input(onReviewer).mutation(async ({ ctx, input }) => {
    await ctx.write((tx) => skipReviewer(tx, ctx.settings(), input));
    return { resumedJobId: await resumeIfReady(ctx.caller, input.problemId) };
  }),

  /** Null goes back to the reviewers in the settings. */
  chooseReviewers: person
    .input(onProblem.extend({ reviewers: z.array(participantName).max(50).nullable() }))
    .mutation(async ({ ctx, input }) => {
      await ctx.write((tx) => chooseReviewers(tx, ctx.settings(), input));
      return { resumedJobId: await resumeIfReady(ctx.caller, input.problemId) };
    }),

  scorecard: anyone.query(({ ctx }) => ctx.read(reviewerScorecard)),
});
