import { z } from 'zod';
import { approve, frozenBrief, previewApproval } from '@/server/approval/approve';
import { approvedBrief } from '@/server/approval/approved-brief';
import { beforeDeciding } from '@/server/approval/before-deciding';
import { acceptAnalysis, makeChoice } from '@/server/approval/choice';
import { decideNow, previewDecision } from '@/server/approval/shortcuts';
import { undoReopening } from '@/server/approval/undo-reopening';
import { whereElseBuilt } from '@/server/challenges/built-elsewhere';
import { requireDay } from '@/server/memory/days';
import { deferUntil } from '@/server/memory/deferrals';
import { keepingSuccession } from '@/server/memory/succession';
import { recentDecisions } from '@/server/problems/recent-decisions';
import { reopenProblem, selectAlternative, waiveBuilding } from '@/server/problems/selection';
import {
  approvalTerms,
  digest,
  id,
  newProblem,
  onProblem,
  proposal,
  requiredText,
  seen,
  text,
  typedDay,
} from '../inputs';
import { anyone, person, requirePerson, router } from '../procedures';
import { calls, readsBy, writes } from '../resolvers';

const seenDecision = seen({ selectionId: id.nullable(), approvalId: id.nullable() });
const onDecision = onProblem.extend({ seen: seenDecision });
const reasoned = { rationale: text.optional(), seen: seenDecision };
const analysisChoice = { analysisId: id, option: z.int().min(0).optional(), ...reasoned };
const choice = z.union([
  z.strictObject({ alternativeId: id, ...reasoned }),
  z.strictObject(analysisChoice),
]);
const supersede = z.array(requiredText).max(100).optional();
const withTerms = onProblem.extend({ ...approvalTerms, supersede, choice: choice.optional() });
const quickDecision = z.object({
  problem: z.union([onProblem, newProblem]),
  decision: proposal,
  rationale: requiredText,
  seen: seenDecision,
});

export const decisionsRouter = router({
  select: person
    .input(onDecision.extend({ alternativeId: id, rationale: requiredText }))
    .mutation(writes(selectAlternative)),

  acceptAnalysis: person.input(onProblem.extend(analysisChoice)).mutation(writes(acceptAnalysis)),

  /** Selects as `approve` would, and stops there. */
  choose: person
    .input(onProblem.extend({ choice }))
    .mutation(writes((tx, input) => makeChoice(tx, input.problemId, input.choice))),

  /** With `until`, the problem comes back to the inbox on that day. */
  defer: person
    .input(onDecision.extend({ rationale: requiredText, until: typedDay.optional() }))
    .mutation(async ({ ctx, input: { until, ...choice } }) => {
      const returnsOn = until ? await requireDay(until) : undefined;
      return ctx.write((tx) => keepingSuccession(tx, deferUntil, { ...choice, returnsOn }));
    }),

  reopen: person
    .input(onDecision)
    .mutation(writes((tx, input) => keepingSuccession(tx, reopenProblem, input))),

  undoReopen: person
    .input(onProblem)
    .mutation(writes((tx, input) => keepingSuccession(tx, undoReopening, input))),

  /** For deciding now, when there is no approval to preview yet. */
  looseEnds: anyone.input(onProblem).query(calls(beforeDeciding)),

  /** The note and the addenda are part of the brief, so the digest depends on them. */
  previewApproval: anyone.input(withTerms).query(({ ctx, input }) => {
    // A choice is rehearsed as the selection that it would be.
    if (input.choice) requirePerson(ctx);
    return previewApproval(ctx.caller, input, whereElseBuilt);
  }),

  approve: person
    .input(withTerms.extend({ digest, seen: seen({ earlierApproval: z.string().nullable() }) }))
    .mutation(calls(approve)),

  brief: anyone.input(z.object({ approvalId: id })).query(readsBy('approvalId', frozenBrief)),

  approvedBrief: anyone.input(onProblem).query(readsBy('problemId', approvedBrief)),

  /** The latest approvals across the ledger, one for each problem that still stands by it. */
  recent: anyone
    .input(z.object({ limit: z.int().min(1).max(100).default(5) }).prefault({}))
    .query(readsBy('limit', recentDecisions)),

  nothingToBuild: person.input(onProblem).mutation(writes(waiveBuilding)),

  previewDecideNow: person.input(quickDecision).query(calls(previewDecision)),

  decideNow: person
    .input(
      quickDecision.extend({ digest, supersede, nothingToBuild: approvalTerms.nothingToBuild }),
    )
    .mutation(calls(decideNow)),
});
