import { z } from 'zod';
import { challenge } from '@/server/challenges/challenge';
import { commentOnPlan, withdrawPlanComment } from '@/server/challenges/comments';
import { documentOf } from '@/server/challenges/document';
import { answerAgent, personsAnswer, reportApproval } from '@/server/challenges/hook-answers';
import { reportOn } from '@/server/challenges/report';
import { returnFeedback, waitingAgents } from '@/server/challenges/waiting-agent';
import { participantName } from '@/server/config/reviewer-names';
import { focus } from '@/server/config/schema';
import { PLANNING_AGENTS } from '@/server/debate/events';
import { absolutePath, id, onProblem, pointKey, rawText, requiredText, text } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, readsRows, writes } from '../resolvers';

const name = z.string().trim().min(1).max(1000);
const planningAgent = z.enum(PLANNING_AGENTS);
const onVersion = onProblem.extend({ analysisId: id });
const onPlan = onProblem.extend({ plan: rawText });

const challenging = z.object({
  what: z.union([
    z.object({ plan: rawText, file: absolutePath.optional() }),
    z.object({ path: name }),
    z.object({ diff: z.object({ ref: name.optional() }) }),
  ]),
  session: z.object({ agent: z.enum([...PLANNING_AGENTS, 'agent']), id: name }).optional(),
  problem: z.union([id, z.literal('new')]).optional(),
  focus: z
    .array(z.object({ reviewer: participantName.optional(), focus }))
    .max(50)
    .optional(),
});

export const challengesRouter = router({
  /** Answers once the reviewers have been started. It decides nothing. */
  start: anyone.input(challenging).mutation(calls(challenge)),

  report: anyone
    .input(onProblem)
    .query(({ ctx, input }) =>
      ctx.readRows((rows) => reportOn(rows, ctx.caller.project, input.problemId)),
    ),

  /** The report, with the text and what the person has made of it. */
  document: anyone
    .input(onProblem)
    .query(({ ctx, input }) =>
      ctx.readRows((rows) => documentOf(rows, ctx.caller.project, input.problemId)),
    ),

  /** The plans that an agent's hook holds for the person. */
  waiting: anyone.query(({ ctx }) => ctx.readRows(waitingAgents)),

  comment: person
    .input(
      onVersion.extend({ key: pointKey.nullable(), words: text.default(''), body: requiredText }),
    )
    .mutation(writes(commentOnPlan)),

  withdrawComment: person
    .input(z.object({ commentId: z.uuid() }))
    .mutation(writes(withdrawPlanComment)),

  returnFeedback: person.input(onVersion).mutation(writes(returnFeedback)),

  /** These three are a hook's. */
  answerAgent: anyone
    .input(
      onPlan.extend({
        agent: planningAgent,
        hook: z.object({ pid: z.int().positive(), startedAt: name }).optional(),
      }),
    )
    .mutation(calls(answerAgent)),

  personsAnswer: anyone.input(onPlan).query(readsRows(personsAnswer)),

  reportApproval: anyone
    .input(z.object({ session: z.object({ agent: planningAgent, id: name }), plan: rawText }))
    .mutation(calls(reportApproval)),
});
