import { z } from 'zod';
import { answerQuestion } from '@/server/debate/answers';
import { primaryStage } from '@/server/debate/events';
import { analysisOfRound } from '@/server/debate/views/analysis';
import { copyPrompt, outputView, pasteAnswer, repairOutput } from '@/server/rounds/chat-primary';
import { startPrimary } from '@/server/rounds/primary';
import { id, model, onProblem, pointKey, rawText, text } from '../inputs';
import { anyone, person, router } from '../procedures';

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

  copyPrompt: person.input(onStage).mutation(({ ctx, input }) => copyPrompt(ctx.caller, input)),

  pasteAnswer: person
    .input(onStage.extend({ text: answerText }))
    .mutation(({ ctx, input }) => pasteAnswer(ctx.caller, input)),

  output: anyone
    .input(z.object({ outputId: id }))
    .query(({ ctx, input }) => ctx.read((db) => outputView(db, input.outputId))),

  repair: person
    .input(z.object({ outputId: id, json: answerText }))
    .mutation(({ ctx, input }) => repairOutput(ctx.caller, input)),

  analysis: anyone
    .input(onProblem.extend({ round: id }))
    .query(({ ctx, input }) => ctx.read((db) => analysisOfRound(db, input))),

  answerQuestion: person
    .input(
      onProblem.extend({
        questionId: z.string().max(100),
        answer: text.optional(),
        useAssumption: z.boolean().optional(),
        pointKeys: z.array(pointKey).max(200).optional(),
      }),
    )
    .mutation(({ ctx, input }) => ctx.write((tx) => answerQuestion(tx, input))),
});
