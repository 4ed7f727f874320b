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
import { calls, reads, readsBy, writes } from '../resolvers';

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
    .mutation(writes(selectAlternative)),

  acceptAnalysis: person
    .input(
      onProblem.extend({
        analysisId: id,
        option: z.int().min(0).optional(),
        rationale: text.optional(),
      }),
    )
    .mutation(writes(acceptAnalysis)),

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
    .query(reads(async (db, { problemId }) => looseEndsOf(await loadDossier(db, problemId)))),

  /** The note is part of the brief, so the digest depends on it. */
  previewApproval: anyone.input(withNote).query(calls(previewApproval)),

  approve: person.input(withNote.extend(approving)).mutation(calls(approve)),

  brief: anyone.input(z.object({ approvalId: id })).query(readsBy('approvalId', frozenBrief)),

  approvedBrief: anyone.input(onProblem).query(readsBy('problemId', approvedBrief)),

  /** The latest approvals across the ledger, one for each problem that still stands by it. */
  recent: anyone
    .input(z.object({ limit: z.int().min(1).max(100).default(5) }).prefault({}))
    .query(readsBy('limit', recentDecisions)),

  nothingToBuild: person.input(onProblem).mutation(writes(waiveBuilding)),

  previewDecideNow: person.input(quickDecision).query(calls(previewDecision)),

  decideNow: person.input(quickDecision.extend(approving)).mutation(calls(decideNow)),
});
