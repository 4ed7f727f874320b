import { z } from 'zod';
import { modelsFor } from '@/server/agents/setup/model-choices';
import type { Settings } from '@/server/config/settings';
import { participantName } from '@/server/config/reviewer-names';
import { LedgerError } from '@/server/errors';
import { approve, briefFor } from '@/server/flows/approval/approve';
import { loadDossier } from '@/server/debate/dossier';
import { pasteReply, startReview } from '@/server/flows/review';
import { packParcel } from '@/server/flows/sending/parcel';
import { send } from '@/server/flows/sending/send';
import { addGoNote, answerByIndex, ruleByAnswer } from '@/server/interop/go/shapes/actions';
import { cancelAndRevert, cancelAndWait } from '@/server/interop/go/shapes/cancel';
import { goCost } from '@/server/interop/go/shapes/cost';
import { goDetail } from '@/server/interop/go/shapes/detail';
import { goHandoff } from '@/server/interop/go/shapes/handoff';
import { goJob, newestGoJob } from '@/server/interop/go/shapes/job';
import { goParsedReply } from '@/server/interop/go/shapes/reply';
import { goModels, goSettings, saveGoSettings } from '@/server/interop/go/shapes/settings';
import { goAgents, goSetup } from '@/server/interop/go/shapes/setup';
import { goProblemStatus } from '@/server/interop/go/shapes/status';
import { goSummaries } from '@/server/interop/go/shapes/summary';
import { requireProblem } from '@/server/problems/find';
import { digest, id, model, onJob, onProblem, onProblems, pointKey } from '../inputs';
import { rawText, requiredText, text } from '../inputs';
import { anyone, person, router } from '../procedures';

const MAX_META_BYTES = 16_384;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** Without `problemId`, the problem that was last open in the workspace. */
const onLastProblem = z.object({ problemId: id.optional() });
const onAnalysis = onProblem.extend({ analysisId: id });
const pointKeys = z.array(pointKey).max(200);

const meta = z
  .record(z.string(), z.unknown())
  .refine(
    (value) => Buffer.byteLength(JSON.stringify(value)) <= MAX_META_BYTES,
    `must be at most ${MAX_META_BYTES} bytes of JSON`,
  );

const scope = z.enum(['project', 'global']);
const modelQuery = z.object({
  reviewer: participantName.optional(),
  scope: scope.optional(),
  refresh: z.boolean().optional(),
});

/** The Go program's JSON, for the faces that keep its contract: REST, the CLI and MCP. */
export const compatRouter = router({
  problems: anyone.query(({ ctx }) => ctx.read(goSummaries)),

  state: anyone.query(async ({ ctx }) => ({
    settings: goSettings(ctx.settings()),
    problems: await ctx.read((db) => goSummaries(db, { withNeedsYou: true })),
    ledger: ctx.ledger.project.ledgerFile,
    agents: goAgents(),
  })),

  detail: anyone.input(onProblem).query(({ ctx, input }) => goDetail(ctx.caller, input.problemId)),

  status: anyone
    .input(onLastProblem.prefault({}))
    .query(({ ctx, input }) => goProblemStatus(ctx.caller, namedOrLast(ctx.settings(), input))),

  cost: anyone.input(onLastProblem.prefault({})).query(({ ctx, input }) => {
    const problemId = namedOrLast(ctx.settings(), input);
    return ctx.read(async (db) => goCost(db, await requireProblem(db, problemId)));
  }),

  /** Records the handoff as sent, unless `peek` is set. */
  handoff: anyone
    .input(
      onProblem.extend({
        to: participantName,
        peek: z.boolean().default(false),
        full: z.boolean().optional(),
      }),
    )
    .mutation(({ ctx, input }) => goHandoff(ctx.caller, input)),

  /** `meta` is kept as the sender's own claim. Nothing in it counts as a run or as usage. */
  review: anyone
    .input(onProblem.extend({ author: participantName, body: rawText, meta: meta.optional() }))
    .mutation(async ({ ctx, input: { author, ...reply } }) => {
      const { replyId, receipt } = await pasteReply(ctx.caller, { ...reply, reviewer: author });
      return { id: replyId, warnings: receipt.warnings };
    }),

  parse: anyone
    .input(z.object({ reviewId: id }))
    .query(({ ctx, input }) => ctx.read((db) => goParsedReply(db, input.reviewId))),

  /** From the person, a note that starts `Ruling on [KEY]` is a ruling. */
  note: anyone
    .input(onProblem.extend({ body: requiredText }))
    .mutation(({ ctx, input }) => ctx.write((tx) => addGoNote(tx, input))),

  answer: person
    .input(
      onAnalysis.extend({
        index: z.int().min(0),
        answer: text.optional(),
        useAssumption: z.boolean().optional(),
        pointKeys: pointKeys.optional(),
      }),
    )
    .mutation(({ ctx, input }) => ctx.write((tx) => answerByIndex(tx, input))),

  ruleByAnswer: person
    .input(onAnalysis.extend({ answerId: id, pointKeys: pointKeys.min(1, 'must name a point') }))
    .mutation(({ ctx, input }) => ctx.write((tx) => ruleByAnswer(tx, input))),

  /** Without a digest, approves the brief as it stands. */
  approve: person
    .input(onProblem.extend({ note: text.default(''), digest: digest.optional() }))
    .mutation(({ ctx, input }) =>
      ctx.write(async (tx) => {
        const shown =
          input.digest ?? briefFor(await loadDossier(tx.db, input.problemId), input.note).digest;
        const { approvalId } = await approve(tx, ctx.settings().workdir, {
          ...input,
          digest: shown,
        });
        return { id: approvalId };
      }),
    ),

  /** Without a digest, sends the briefs that are approved now. */
  implement: person
    .input(onProblems.extend({ model, digest: digest.optional() }))
    .mutation(async ({ ctx, input }) => {
      const shown =
        input.digest ?? (await ctx.read((db) => packParcel(db, input.problemIds))).digest;
      const { jobId } = await send(ctx.caller, { ...input, digest: shown });
      return { job_id: jobId };
    }),

  /** Starts a reviewer's runner. The result of its job is `{review_id, warnings, meta}`. */
  run: anyone
    .input(
      onLastProblem.extend({
        agent: participantName,
        model,
        timeoutMs: z.int().min(1).max(WEEK_MS, 'must be at most a week').optional(),
      }),
    )
    .mutation(async ({ ctx, input }) => {
      const problemId = namedOrLast(ctx.settings(), input);
      const { jobId } = await startReview(ctx.caller, {
        ...input,
        problemId,
        reviewer: input.agent,
      });
      return { job_id: jobId };
    }),

  job: anyone.input(onJob).query(({ ctx, input }) => ctx.read((db) => goJob(db, input.jobId))),

  newestJob: anyone
    .input(onProblem)
    .query(({ ctx, input }) => ctx.read((db) => newestGoJob(db, input.problemId))),

  /** Answers once the job has stopped. Without a key, only a job that was started without one. */
  cancel: anyone.input(onJob).mutation(({ ctx, input }) => cancelAndWait(ctx.caller, input.jobId)),

  cancelAndRevert: person
    .input(onJob)
    .mutation(({ ctx, input }) => cancelAndRevert(ctx.caller, input.jobId)),

  settings: anyone.query(({ ctx }) => goSettings(ctx.settings())),

  /** The keys are those of the settings files. */
  updateSettings: person
    .input(z.object({ scope: scope.default('project'), values: z.record(z.string(), z.unknown()) }))
    .mutation(({ ctx, input }) => saveGoSettings(ctx.ledger.project, input.scope, input.values)),

  setup: anyone.query(({ ctx }) => goSetup(ctx.ledger.project)),

  /** The models of the primary, or of the named reviewer. It may start an approved program. */
  models: anyone
    .input(modelQuery.prefault({}))
    .query(async ({ ctx, input }) => goModels(await modelsFor(ctx.ledger.project, input))),
});

function namedOrLast(settings: Settings, input: { problemId?: number }): number {
  const problemId = input.problemId ?? settings.last_problem_id;
  if (problemId !== null) return problemId;

  throw new LedgerError(
    'invalid_input',
    'No problem was named, and none has been opened in the workspace yet.',
    'Give the number of a problem.',
  );
}
