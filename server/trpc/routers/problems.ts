import { z } from 'zod';
import { activityOf, eventTexts } from '@/server/views/activity';
import { problemDetail } from '@/server/views/detail';
import { keepingSuccession } from '@/server/memory/succession';
import { addEvidence } from '@/server/problems/evidence';
import { isDeleted } from '@/server/problems/find';
import { listChanges, listProblems } from '@/server/problems/list';
import { addNote } from '@/server/problems/notes';
import {
  createProblem,
  deleteProblem,
  editProblem,
  moveProblem,
  restoreProblem,
} from '@/server/problems/tree';
import { latestRedaction } from '@/server/redaction/latest';
import { putOffProblems } from '@/server/usage-limits/view';
import { id, newProblem, onProblem, rawText, requiredText, seen, text, title } from '../inputs';
import { anyone, person, router } from '../procedures';
import { calls, reads, readsBy, writes } from '../resolvers';

export const problemsRouter = router({
  list: anyone
    .input(z.object({ deleted: z.boolean().optional() }).optional())
    .query(({ ctx, input }) =>
      ctx.readRows(async (db) =>
        listProblems(db, { ...input, putOff: await putOffProblems(db, ctx.ledger.project) }),
      ),
    ),

  listChanges: anyone
    .input(
      z.object({
        after: z
          .string()
          .regex(/^\d{1,15}:[0-9a-f]{64}(?::[\w-]{0,36})?$/)
          .nullish(),
      }),
    )
    .query(async ({ ctx, input }) => {
      const lastRedaction = await latestRedaction(ctx.ledger.project);
      return ctx.readRows(async (db) =>
        listChanges(db, lastRedaction, input.after, await putOffProblems(db, ctx.ledger.project)),
      );
    }),

  /** An open page asks after every change, and through Prisma it takes nearly four times as long. */
  get: anyone
    .input(onProblem)
    .query(({ ctx, input }) =>
      ctx.readRows((db) => problemDetail(db, ctx.settings(), input.problemId)),
    ),

  isDeleted: anyone.input(onProblem).query(readsBy('problemId', isDeleted)),

  activity: anyone
    .input(onProblem.extend({ before: id.optional(), limit: z.int().min(1).max(1000).default(50) }))
    .query(reads(activityOf)),

  eventTexts: anyone
    .input(z.object({ eventId: z.string().max(64) }))
    .query(readsBy('eventId', eventTexts)),

  /** A second call with the same `externalKey` adds nothing, and gives the same problem. */
  create: anyone
    .input(
      newProblem.extend({
        externalKey: requiredText.max(500).optional(),
        atTerminal: z.boolean().optional(),
      }),
    )
    .mutation(writes(createProblem)),

  edit: person
    .input(
      onProblem.extend({
        title: title.optional(),
        context: text.optional(),
        seen: seen({ title: rawText, context: rawText }),
      }),
    )
    .mutation(writes(editProblem)),

  /** Null is the top. */
  move: person.input(onProblem.extend({ parentId: id.nullable() })).mutation(writes(moveProblem)),

  delete: person
    .input(onProblem)
    .mutation(writes((tx, input) => keepingSuccession(tx, deleteProblem, input))),

  restore: person
    .input(onProblem)
    .mutation(writes((tx, input) => keepingSuccession(tx, restoreProblem, input))),

  addNote: anyone
    .input(onProblem.extend({ body: requiredText }))
    .mutation(({ ctx, input }) => ctx.writeRows((tx) => addNote(tx, input))),

  addEvidence: anyone
    .input(
      onProblem.extend({
        quote: requiredText,
        source: text.max(1000).default(''),
        alternativeId: id.nullish(),
      }),
    )
    .mutation(calls(addEvidence)),
});
