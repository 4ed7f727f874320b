import { z } from 'zod';
import manifest from '@/package.json';
import { participantName } from '@/server/config/reviewer-names';
import { goModels, saveGoSettings } from '@/server/go-api/settings';
import { goSetup } from '@/server/go-api/setup';
import { anyone, person } from '../../procedures';

const scope = z.enum(['project', 'global']);
const modelQuery = z.object({
  reviewer: participantName.optional(),
  scope: scope.optional(),
  refresh: z.boolean().optional(),
});

export const settingsProcedures = {
  /** The keys are those of the settings files. */
  updateSettings: person
    .input(z.object({ scope: scope.default('project'), values: z.record(z.string(), z.unknown()) }))
    .mutation(({ ctx, input }) =>
      saveGoSettings(ctx.ledger.project, input.scope, input.values, ctx.origin),
    ),

  setup: anyone.query(({ ctx }) => goSetup(ctx.ledger.project)),

  /** The models of the primary, or of the named reviewer. It may start an approved program. */
  models: anyone.input(modelQuery.prefault({})).query(async ({ ctx, input }) => {
    const { modelsFor } = await import('@/server/agents/setup/model-choices');
    return goModels(await modelsFor(ctx.ledger.project, input));
  }),

  about: anyone.query(async () => {
    const { goAbout } = await import('@/server/go-api/about');
    return goAbout(manifest);
  }),

  updates: anyone.mutation(async () => {
    const { goUpdates } = await import('@/server/go-api/about');
    return goUpdates(manifest);
  }),
};
