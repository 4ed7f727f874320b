import { z } from 'zod';
import { loadDossier } from '@/server/debate/dossier';
import { approve, frozenBrief, previewApproval } from '@/server/approval/approve';
import { approvedBrief } from '@/server/approval/approved-brief';
import { looseEndsOf } from '@/server/approval/loose-ends';
import { acceptAnalysis, decideNow, previewDecision } from '@/server/approval/shortcuts';
import { requireDay } from '@/server/memory/days';
import { deferUntil } from '@/server/memory/deferrals';
import { keepingSuccession } from '@/server/memory/succession';
import { recentDecisions } from '@/server/problems/recent-decisions';
import { reopenProblem, selectAlternative, waiveBuilding } from '@/server/problems/selection';
import {
  digest,
  id,
  newProblem,
  onProblem,
  proposal,
  requiredText,
  text,
  typedDay,
} from '../inputs';
import { anyone, person, router } from '../procedures';

const withNote = onProblem.extend({ note: text.default('') });
const approving = { digest, nothingToBuild: z.boolean().optional() };
const quickDecision = z.object({
  problem: z.union([onProblem, newProblem]),
  decision: proposal,
  rationale: requiredText,
});

export const decisionsRouter = router({
  select: person
    .input(onProblem.extend({ alternativeId: id, rationale: requiredText }))
    .mutation(({ ctx, input }) => ctx.write((tx) => selectAlternative(tx, input))),

  acceptAnalysis: person
    .input(
      onProblem.extend({
        analysisId: id,
        option: z.int().min(0).optional(),
        rationale: text.optional(),
      }),
    )
    .mutation(({ ctx, input }) => ctx.write((tx) => acceptAnalysis(tx, input))),

  /** With `until`, the problem comes back to the inbox on that day. */
  defer: person
    .input(onProblem.extend({ rationale: requiredText, until: typedDay.optional() }))
    .mutation(async ({ ctx, input: { until, ...choice } }) => {
      const returnsOn = until ? await requireDay(until) : undefined;
      return ctx.write((tx) => keepingSuccession(tx, deferUntil, { ...choice, returnsOn }));
    }),

  reopen: person
    .input(onProblem)
    .mutation(({ ctx, input }) => ctx.write((tx) => keepingSuccession(tx, reopenProblem, input))),

  /** For deciding now, when there is no approval to preview yet. */
  looseEnds: anyone
    .input(onProblem)
    .query(({ ctx, input }) =>
      ctx.read(async (db) => looseEndsOf(await loadDossier(db, input.problemId))),
    ),

  /** The note is part of the brief, so the digest depends on it. */
  previewApproval: anyone
    .input(withNote)
    .query(({ ctx, input }) => previewApproval(ctx.caller, input)),

  approve: person
    .input(withNote.extend(approving))
    .mutation(({ ctx, input }) => approve(ctx.caller, input)),

  brief: anyone
    .input(z.object({ approvalId: id }))
    .query(({ ctx, input }) => ctx.read((db) => frozenBrief(db, input.approvalId))),

  approvedBrief: anyone
    .input(onProblem)
    .query(({ ctx, input }) => ctx.read((db) => approvedBrief(db, input.problemId))),

  /** The latest approvals across the ledger, one for each problem that still stands by it. */
  recent: anyone
    .input(z.object({ limit: z.int().min(1).max(100).default(5) }).prefault({}))
    .query(({ ctx, input }) => ctx.read((db) => recentDecisions(db, input.limit))),

  nothingToBuild: person
    .input(onProblem)
    .mutation(({ ctx, input }) => ctx.write((tx) => waiveBuilding(tx, input))),

  previewDecideNow: person
    .input(quickDecision)
    .query(({ ctx, input }) => previewDecision(ctx.caller, input)),

  decideNow: person
    .input(quickDecision.extend(approving))
    .mutation(({ ctx, input }) => decideNow(ctx.caller, input)),
});
