import { existsSync } from 'node:fs';
import type { Project } from '@/server/config/project';
import { entryFor, sameName } from '@/server/config/reviewer-names';
import { readSettings, type Settings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { withFlags } from '../flags';
import { findModel, type ModelSource } from '../models/catalog';
import { NO_MODEL } from '../models/choice';
import { fixedModelOf } from '../models/fixed';
import { implementerSource, primarySource, reviewerSource, type Stage } from '../models/sources';
import { descriptorOf, toolOf } from '../tools';
import type { Agent } from '../types';
import { implementersOf } from './implementers';
import { noCommandFor, noImplementer, noRunnerFor, requireOwnModel, unknownModel } from './missing';
import { primaryOf } from './participants';
import { plainFolderArguments, requireSameFolder } from './plain-folder';

interface Role {
  name: string;
  source: ModelSource;
  readOnly: boolean;
  savedModel: string | null;
  timeoutSeconds: number;
  /** The arguments of `dlg models` that list this role's choices. */
  listedBy: string[];
}

/** `model` is a listed key, `none` for the bare command, or empty for the stage's default. */
export async function resolvePrimary(
  project: Project,
  stage: Stage,
  model?: string,
): Promise<Agent> {
  const settings = readSettings(project);
  const primary = primaryOf(settings);
  const source = primarySource(settings, stage);
  if (!primary || !source) throw noCommandFor(project, settings);

  return agentFor(project, settings, model, {
    name: primary.name,
    source,
    readOnly: stage === 'analyse',
    savedModel: settings[`default_${stage}_model`],
    timeoutSeconds: settings.primary_timeout_seconds,
    listedBy: [],
  });
}

/** Who takes the primary's turn. A `standIn` is a reviewer, whose runner only reads too. */
export async function resolveAnalyst(
  project: Project,
  { model, standIn }: { model?: string; standIn?: string },
): Promise<Agent> {
  if (standIn === undefined) return resolvePrimary(project, 'analyse', model);

  const timeoutMs = readSettings(project).primary_timeout_seconds * 1000;
  return { ...(await resolveReviewer(project, standIn, model)), timeoutMs };
}

/** Without a name, the primary. */
export async function resolveImplementer(
  project: Project,
  name?: string,
  model?: string,
): Promise<Agent> {
  const settings = readSettings(project);
  const known = implementersOf(settings).find((each) => sameName(each.name, name ?? ''));
  if (name === undefined || known?.isPrimary) return resolvePrimary(project, 'implement', model);

  const source = implementerSource(settings, name);
  if (!known || !source) throw noImplementer(project, name);

  return agentFor(project, settings, model, {
    name: known.name,
    source,
    readOnly: false,
    savedModel: null,
    timeoutSeconds: settings.primary_timeout_seconds,
    listedBy: [],
  });
}

export async function resolveReviewer(
  project: Project,
  name: string,
  model?: string,
): Promise<Agent> {
  const settings = readSettings(project);
  const savedName = settings.secondary_names.find((other) => sameName(other, name));
  const source = reviewerSource(settings, name);
  if (!savedName || !source) throw noRunnerFor(project, savedName ?? name);

  if (!source.approved) {
    throw new LedgerError(
      'not_configured',
      `The runner of ${savedName} is not approved for this project.`,
      `Read and approve it in a terminal: ${shownCommand(project, 'config', 'approve-runners')}`,
    );
  }

  return agentFor(project, settings, model, {
    name: savedName,
    source,
    readOnly: true,
    savedModel: entryFor(settings.review_models, savedName),
    timeoutSeconds: settings.reviewer_timeout_seconds,
    listedBy: ['--reviewer', savedName],
  });
}

async function agentFor(
  project: Project,
  settings: Settings,
  requestedModel: string | undefined,
  role: Role,
): Promise<Agent> {
  if (!existsSync(settings.workdir)) {
    throw new LedgerError(
      'not_configured',
      `The working directory ${settings.workdir} does not exist.`,
      `Choose another: ${shownCommand(project, 'config', 'set-workdir', project.root)}`,
    );
  }

  const { argv } = role.source;
  const model = await chooseModel(project, role, requestedModel);
  if (role.readOnly) requireSameFolder(settings, argv, model);
  const added = [...(role.readOnly ? plainFolderArguments(settings, argv) : []), ...model.args];
  const tool = toolOf(argv);

  return {
    name: role.name,
    tool,
    // An unknown program's `--` may begin the command that it wraps, which the flags are for.
    argv: descriptorOf(tool) ? withFlags(argv, ...added) : [...argv, ...added],
    model: model.key,
    workdir: settings.workdir,
    timeoutMs: role.timeoutSeconds * 1000,
    onlyReads: role.readOnly,
  };
}

async function chooseModel(
  project: Project,
  role: Role,
  requested: string | undefined,
): Promise<{ key: string | null; args: string[] }> {
  const fixed = fixedModelOf(role.source.argv);
  if (fixed && requested) requireOwnModel(role.name, fixed, requested);

  const key = requested || role.savedModel;
  if (fixed || !key || key === NO_MODEL) return { key: fixed, args: [] };

  const choice = await findModel(role.source, key, { isSavedDefault: key === role.savedModel });
  if (!choice) throw unknownModel(project, role.name, key, role.listedBy);
  return choice;
}
