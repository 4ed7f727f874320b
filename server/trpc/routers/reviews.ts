import { z } from 'zod';
import { PLACES, SEVERITIES, STANCES } from '@/machines/stance';
import { participantName } from '@/server/config/reviewer-names';
import { chooseReviewers, skipReviewer } from '@/server/debate/panel';
import { correctStance, placeWords, selectedWords, unplacePassage } from '@/server/debate/place';
import { moveReply, withdrawReply } from '@/server/debate/refile-reply';
import { replyView } from '@/server/debate/views/reviewers';
import { copyHandoff, peekHandoff, recordedHandoff } from '@/server/rounds/handoff';
import { pasteReply, startReview } from '@/server/rounds/review';
import { reviewerScorecard } from '@/server/views/scorecard';
import { id, model, onProblem, pointKey, rawText } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, reads, readsBy, writes } from '../resolvers';

const onReviewer = onProblem.extend({ reviewer: participantName });
const onReply = z.object({ replyId: id });
const handoff = onReviewer.extend({
  full: z.boolean().optional(),
  attachments: z.array(z.string().trim().min(1).max(1000)).max(50).optional(),
});

const placing = onReply.extend({
  selection: z.union([
    z.object({ passage: z.int().min(0) }),
    z.object({ words: rawText, line: z.int().positive().optional() }),
    z.object({ line: z.int().positive() }),
  ]),
  as: z.enum(PLACES),
  key: pointKey.optional(),
  severity: z.enum(SEVERITIES).optional(),
});

export const reviewsRouter = router({
  peekHandoff: anyone.input(handoff).query(calls(peekHandoff)),

  copyHandoff: anyone.input(handoff).mutation(calls(copyHandoff)),

  handoff: anyone.input(z.object({ handoffId: id })).query(readsBy('handoffId', recordedHandoff)),

  addReply: anyone.input(onReviewer.extend({ body: rawText })).mutation(async ({ ctx, input }) => ({
    ...(await pasteReply(ctx.caller, input)),
    ...(await ctx.ledger.dispatcher.resumedOn(input.problemId)),
  })),

  reply: anyone.input(onReply).query(readsBy('replyId', replyView)),

  correctStance: person
    .input(onReply.extend({ key: pointKey, stance: z.enum(STANCES).nullable() }))
    .mutation(async ({ ctx, input }) => {
      const { problemId } = await ctx.write((tx) => correctStance(tx, input));
      return ctx.ledger.dispatcher.resumedOn(problemId);
    }),

  selection: anyone
    .input(placing.pick({ replyId: true, selection: true }))
    .query(reads(selectedWords)),

  /** Gives words of a reply a place: as a stance, as a new concern, or as nothing. */
  place: person.input(placing).mutation(async ({ ctx, input }) => {
    const placed = await ctx.write((tx) => placeWords(tx, input));
    return { ...placed, ...(await ctx.ledger.dispatcher.resumedOn(placed.problemId)) };
  }),

  unplace: person
    .input(onReply.extend({ passage: z.int().min(0) }))
    .mutation(writes(unplacePassage)),

  moveReply: person
    .input(onReply.extend({ reviewer: participantName }))
    .mutation(async ({ ctx, input }) => {
      const moved = await ctx.writeWithSettings(moveReply, input);
      return { ...moved, ...(await ctx.ledger.dispatcher.resumedOn(moved.problemId)) };
    }),

  withdrawReply: person.input(onReply).mutation(writes(withdrawReply)),

  run: anyone.input(onReviewer.extend({ model })).mutation(calls(startReview)),

  skip: person.input(onReviewer).mutation(async ({ ctx, input }) => {
    await ctx.writeWithSettings(skipReviewer, input);
    return ctx.ledger.dispatcher.resumedOn(input.problemId);
  }),

  /** Null goes back to the reviewers in the settings. */
  chooseReviewers: person
    .input(onProblem.extend({ reviewers: z.array(participantName).max(50).nullable() }))
    .mutation(async ({ ctx, input }) => {
      await ctx.writeWithSettings(chooseReviewers, input);
      return ctx.ledger.dispatcher.resumedOn(input.problemId);
    }),

  scorecard: anyone.query(({ ctx }) => ctx.read(reviewerScorecard)),
});
