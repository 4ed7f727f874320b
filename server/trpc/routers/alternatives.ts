import { z } from 'zod';
import {
  addAlternative,
  editAlternative,
  setAlternativeDeleted,
} from '@/server/problems/alternatives';
import { id, onProblem, proposal, text, title } from '../inputs';
import { anyone, person, router } from '../procedures';

const onAlternative = z.object({ alternativeId: id });

export const alternativesRouter = router({
  add: anyone
    .input(onProblem.extend(proposal.shape))
    .mutation(({ ctx, input }) => ctx.write((tx) => addAlternative(tx, input))),

  edit: person
    .input(onAlternative.extend({ title: title.optional(), description: text.optional() }))
    .mutation(({ ctx, input }) => ctx.write((tx) => editAlternative(tx, input))),

  delete: person
    .input(onAlternative)
    .mutation(({ ctx, input }) =>
      ctx.write((tx) => setAlternativeDeleted(tx, input.alternativeId, true)),
    ),

  restore: person
    .input(onAlternative)
    .mutation(({ ctx, input }) =>
      ctx.write((tx) => setAlternativeDeleted(tx, input.alternativeId, false)),
    ),
});
