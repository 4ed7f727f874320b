import { noCommandFor, noRunnerFor } from '@/server/agents/setup/missing';
import { modelsFor } from '@/server/agents/setup/model-choices';
import type { Project } from '@/server/config/project';
import { entryFor } from '@/server/config/reviewer-names';
import { readSettings } from '@/server/config/settings';
import { print, printJson, printWarning } from '../output';

interface ModelsOptions {
  reviewer?: string;
  refresh?: boolean;
  json?: boolean;
}

export async function printModels(project: Project, options: ModelsOptions): Promise<void> {
  const { reviewer, refresh, json } = options;
  const settings = readSettings(project);
  if (!reviewer && !settings.primary_command) throw noCommandFor(project, settings);
  if (reviewer && !entryFor(settings.secondary_commands, reviewer)) {
    throw noRunnerFor(project, reviewer);
  }

  const { models, error, fixed } = await modelsFor(project, { reviewer, refresh });
  const rows = models.map(({ key, label, contextLabel, model, context, effort }) => ({
    key,
    label,
    context_label: contextLabel,
    model: model ?? undefined,
    context: context ?? undefined,
    effort: effort ?? undefined,
  }));

  if (json) {
    return printJson({ models: rows, error: error ?? '', fixed: fixed ?? '' });
  }

  for (const { key, label, model, context, effort } of rows) {
    print([key, label, model, context, effort].join('\t'));
  }
  if (error) printWarning(error);
  if (fixed) printWarning(`The saved command names its own model, ${fixed}, and keeps it.`);
}
