import { z } from 'zod';
import { RESOLUTIONS } from '@/machines/round/events';
import { participantName } from '@/server/config/reviewer-names';
import { confirmUndisputed } from '@/server/debate/confirm';
import { readObjection, resolveDisagreement } from '@/server/debate/disagreements';
import { mergeConcern } from '@/server/debate/merge';
import { queryPoint } from '@/server/debate/panel';
import { rulePoint, withdrawRuling } from '@/server/debate/rulings';
import { settlePoint } from '@/server/debate/settle';
import { undoChoice } from '@/server/debate/undo';
import { readHistories } from '@/server/debate/views/history';
import { id, onProblem, pointKey, requiredText, rulingChanges, seen, text, title } from '../inputs';
import { anyone, person, router } from '../procedures';
import { readsBy, readsRows, writes } from '../resolvers';

const onPoint = onProblem.extend({ key: pointKey });
const onRuling = onPoint.extend({ seen: seen({ rulingId: id.nullable(), words: z.string() }) });
const onObjection = z.object({
  disagreementId: id,
  seen: seen({ argument: z.string(), state: z.enum(['standing', 'withdrawn', 'closed']) }),
});

const call = z.discriminatedUnion('side', [
  z.object({ side: z.literal('primary'), note: text.optional() }),
  z.object({ side: z.literal('reviewer'), reviewer: participantName, note: text.optional() }),
  z.object({ side: z.literal('own'), text: requiredText }),
  z.object({ side: z.literal('answer'), answerId: id }),
]);

const note = { text: text.optional() };
const choice = z.discriminatedUnion('as', [
  z.object({ as: z.literal('keep'), ...note }),
  z.object({ as: z.literal('uphold'), reviewer: participantName.optional(), ...note }),
  z.object({ as: z.literal('own'), text: requiredText }),
  z.object({ as: z.literal('defer'), reviewer: participantName, ...note }),
  z.object({ as: z.literal('withdraw') }),
]);

const undo = onProblem.extend({
  rulings: rulingChanges,
  closed: z.array(z.object({ disagreementId: id, resolution: z.string().max(20) })).max(1000),
});

export const boardRouter = router({
  rule: person.input(onRuling.extend({ call })).mutation(writes(rulePoint)),

  withdrawRuling: person.input(onRuling).mutation(writes(withdrawRuling)),

  /** Who said what in which round, on one point or on all. */
  histories: anyone
    .input(onProblem.extend({ key: pointKey.optional() }))
    .query(readsRows(readHistories)),

  objection: anyone
    .input(z.object({ disagreementId: id }))
    .query(readsBy('disagreementId', readObjection)),

  resolve: person
    .input(
      onObjection.extend({
        resolution: z.enum(RESOLUTIONS),
        note: text.optional(),
        title: title.optional(),
        description: text.optional(),
      }),
    )
    .mutation(writes(resolveDisagreement)),

  confirm: person
    .input(
      onProblem.extend({
        adopted: z.array(z.object({ key: pointKey, words: z.string() })).max(500),
        withdrawn: z.array(id).max(500),
        seen: seen({ revision: z.string() }),
      }),
    )
    .mutation(writes(confirmUndisputed)),

  settle: person
    .input(onPoint.extend({ choice, seen: seen({ revision: z.string() }) }))
    .mutation(writes(settlePoint)),

  /** Takes the `undo` that `settle` or `confirm` gave, or names closed disagreements to reopen. */
  undo: person.input(undo).mutation(writes(undoChoice)),

  merge: person.input(onPoint.extend({ into: pointKey.nullable() })).mutation(writes(mergeConcern)),

  /** A null `reviewer` asks the primary. */
  ask: person
    .input(onPoint.extend({ reviewer: participantName.nullable(), question: requiredText }))
    .mutation(({ ctx, input }) => ctx.writeWithSettings(queryPoint, input)),
});
