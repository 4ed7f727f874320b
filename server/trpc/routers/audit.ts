import { z } from 'zod';
import { acmPage } from '@/server/audit/formats/acm/export';
import { recordRefusal } from '@/server/audit/refusals';
import { latestRows, rowsSince } from '@/server/audit/trail';
import { requireNonePending } from '@/server/store/tombstones';
import { id, onJob } from '../inputs';
import { anyone, router } from '../procedures';

const cursor = z.record(z.string().max(40), z.int().min(0));

const subject = z.object({ problemId: id.optional(), jobId: onJob.shape.jobId.optional() });

const trail = subject.extend({
  withoutMe: z.boolean().default(false),
  limit: z.int().min(1).max(500).default(50),
});

export const auditRouter = router({
  /** Newest first. */
  list: anyone
    .input(trail.extend({ before: cursor.optional() }).prefault({}))
    .query(({ ctx, input }) =>
      ctx.read((db) => latestRows({ db, project: ctx.ledger.project }, input)),
    ),

  /** Oldest first, from the `head` that `list` gave or the `cursor` that this gave. */
  since: anyone
    .input(trail.extend({ after: cursor }))
    .query(({ ctx, input }) =>
      ctx.read((db) => rowsSince({ db, project: ctx.ledger.project }, input)),
    ),

  /** One page of ACM ledger entries. */
  acm: anyone
    .input(subject.extend({ after: z.int().min(0).default(0) }).prefault({}))
    .query(({ ctx, input }) =>
      ctx.read(async (db) => {
        await requireNonePending(db);
        return acmPage({ db, project: ctx.ledger.project }, input);
      }),
    ),

  /** For the CLI and the MCP server, which turn some requests down before they reach a procedure. */
  noteRefusal: anyone
    .input(
      z.object({
        command: z.string().regex(/^[a-z-]{1,20}( [a-z-]{1,20}){0,2}$/, 'must name a command'),
        problemId: id.optional(),
      }),
    )
    .mutation(({ ctx, input: { command, problemId } }) =>
      recordRefusal(ctx.ledger.store, {
        rule: 'personOnly',
        action: command,
        channel: ctx.origin.channel,
        problemId,
      }),
    ),
});
