import { z } from 'zod';
import { answerUndoably, withdrawAnswer } from '@/server/debate/answers';
import { primaryStage } from '@/server/debate/events';
import { analysisOfRound } from '@/server/debate/views/analysis';
import { copyPrompt, outputView, pasteAnswer, repairOutput } from '@/server/rounds/chat-primary';
import { startPrimary } from '@/server/rounds/primary';
import {
  id,
  model,
  onProblem,
  pointKey,
  rawText,
  rulingChanges,
  seen,
  seenAnswer,
  text,
} from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, reads, readsBy, writes } from '../resolvers';

const onStage = onProblem.extend({ stage: primaryStage });
const answerText = rawText.regex(/\S/, 'must not be blank');

export const primaryRouter = router({
  /** The next round: it takes in every reply, answer and note since the last. */
  analyse: anyone
    .input(onProblem.extend({ model }))
    .mutation(({ ctx, input }) => startPrimary(ctx.caller, 'analyse', input)),

  finalise: anyone
    .input(onProblem.extend({ model }))
    .mutation(({ ctx, input }) => startPrimary(ctx.caller, 'finalise', input)),

  copyPrompt: person.input(onStage).mutation(calls(copyPrompt)),

  pasteAnswer: person.input(onStage.extend({ text: answerText })).mutation(calls(pasteAnswer)),

  output: anyone.input(z.object({ outputId: id })).query(readsBy('outputId', outputView)),

  repair: person.input(z.object({ outputId: id, json: answerText })).mutation(calls(repairOutput)),

  analysis: anyone.input(onProblem.extend({ round: id })).query(reads(analysisOfRound)),

  answerQuestion: person
    .input(
      onProblem.extend({
        questionId: z.string().max(100),
        answer: text.optional(),
        useAssumption: z.boolean().optional(),
        pointKeys: z.array(pointKey).max(200).optional(),
        seen: seenAnswer,
      }),
    )
    .mutation(writes(answerUndoably)),

  withdrawAnswer: person
    .input(
      onProblem.extend({
        questionId: z.string().max(100),
        rulings: rulingChanges.optional(),
        seen: seen({ answerId: id }),
      }),
    )
    .mutation(writes(withdrawAnswer)),
});
