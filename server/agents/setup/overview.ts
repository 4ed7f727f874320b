import type { Finding } from '@/server/config/diagnose';
import { camelKeys, type CamelKeys } from '@/server/config/key-case';
import { layerFileOf, type Scope } from '@/server/config/layer-file';
import { readLayer } from '@/server/config/layers';
import { preferencesIn, type Preferences } from '@/server/config/preferences';
import type { Project } from '@/server/config/project';
import { entryFor } from '@/server/config/reviewer-names';
import { mergeLayers, primarySourceOf, readSettings } from '@/server/config/settings';
import { readSettingsAt, type Settings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { builtInTools, toolNames, type BuiltInTool } from '../tools';
import type { Remark } from '../tools/descriptor';
import {
  allowsCommands,
  billingOf,
  canWithholdCommands,
  detectTool,
  suggestedTool,
} from './detect';
import { implementMayRunCommands, primaryOf, reviewersOf } from './participants';
import type { Primary, Reviewer } from './participants';
import { setupWarnings } from './warnings';

interface ToolSetup {
  tool: BuiltInTool;
  label: string;
  installed: boolean;
  path: string | null;
  /** False for a tool that always may run commands when it implements. */
  canWithholdCommands: boolean;
  /** For such a tool, what `--allow-commands` lets them do; null if it changes nothing. */
  allowance: string | null;
  billing: Remark;
  /** What to paste into a terminal to make it the primary. */
  commands: Record<Scope, { editsOnly: string; mayRunCommands: string }>;
}

interface ReviewerSetup extends Reviewer {
  /** Its runner's saved command. */
  command: string | null;
  /** What to paste to add or approve its runner; null once it is approved. */
  setupCommand: string | null;
}

type CamelPreferences = CamelKeys<Required<Preferences>>;
type SettledPreferences = CamelKeys<Pick<Settings, keyof Preferences>>;

export interface SetupOverview {
  project: { name: string; root: string };
  primary: (Primary & { command: string | null; implementCommand: string | null }) | null;
  primarySource: Scope | null;
  globalPrimary: Primary | null;
  tools: ToolSetup[];
  /** What to paste for any other ACP agent, up to its role, name and command. */
  acpCommands: Record<Scope, string>;
  reviewers: ReviewerSetup[];
  /** As a project with no reviewers of its own has them. */
  globalReviewers: ReviewerSetup[];
  workdir: string;
  mayRunCommands: boolean | null;
  /** The primary's line for implementing is as `--allow-commands` makes it. */
  allowsCommands: boolean;
  checks: string[];
  notifyCommand: string | null;
  /** What else the lists of models depend on. */
  modelSources: { presets: string[]; listCommand: string | null };
  warnings: Finding[];
  /** In `project` and `global`, null is a value that the scope does not set. */
  preferences: Record<Scope, CamelPreferences> & {
    effective: SettledPreferences;
    /** What applies where neither scope sets a value. */
    builtIn: SettledPreferences;
  };
  lastProblemId: number | null;
}

/** Starts no process, so it is cheap enough to ask again and again. */
export function setupOverview(project: Project): SetupOverview {
  const settings = readSettings(project);
  const global = readLayer(layerFileOf(project, 'global'));
  const primary = primaryOf(settings);

  return {
    project: { name: project.name, root: project.root },
    primary: primary && {
      ...primary,
      command: settings.primary_command,
      implementCommand: settings.implement_command,
    },
    primarySource: primarySourceOf(project),
    globalPrimary: primaryOf(mergeLayers(global)),
    tools: toolNames.map((tool) => toolSetup(project, tool)),
    acpCommands: {
      project: shownCommand(project, 'config', 'set-acp'),
      global: shownCommand(project, 'config', '--global', 'set-acp'),
    },
    reviewers: reviewerSetups(project, 'project'),
    globalReviewers: reviewerSetups(project, 'global'),
    workdir: settings.workdir,
    mayRunCommands: implementMayRunCommands(settings),
    allowsCommands: allowsCommands(settings.implement_command),
    checks: settings.checks,
    notifyCommand: settings.notify_command,
    modelSources: {
      presets: settings.models.map(({ key }) => key),
      listCommand: settings.model_list_command,
    },
    warnings: setupWarnings(project, settings),
    preferences: {
      effective: camelKeys(preferencesIn(settings) as Pick<Settings, keyof Preferences>),
      builtIn: camelKeys(preferencesIn(mergeLayers({})) as Pick<Settings, keyof Preferences>),
      project: camelKeys(preferencesIn(readLayer(layerFileOf(project, 'project')))),
      global: camelKeys(preferencesIn(global)),
    },
    lastProblemId: settings.last_problem_id,
  };
}

function toolSetup(project: Project, tool: BuiltInTool): ToolSetup {
  const { label, path } = detectTool(tool);
  const use = (...flags: string[]): ToolSetup['commands'][Scope] => ({
    editsOnly: shownCommand(project, 'config', ...flags, 'use', tool),
    mayRunCommands: shownCommand(project, 'config', ...flags, 'use', tool, '--allow-commands'),
  });

  return {
    tool,
    label,
    installed: path !== null,
    path,
    canWithholdCommands: canWithholdCommands(tool),
    allowance: builtInTools[tool].allowance ?? null,
    billing: billingOf(tool),
    commands: { project: use(), global: use('--global') },
  };
}

function reviewerSetups(project: Project, scope: Scope): ReviewerSetup[] {
  const settings = readSettingsAt(project, scope);
  const flags = scope === 'global' ? ['--global'] : [];

  return reviewersOf(settings).map((reviewer) => {
    const { name, runner } = reviewer;
    const verb =
      runner === 'none' ? [...flags, 'set-runner', name, suggestedTool(name)] : ['approve-runners'];

    return {
      ...reviewer,
      command: entryFor(settings.secondary_commands, name),
      setupCommand: runner === 'approved' ? null : shownCommand(project, 'config', ...verb),
    };
  });
}
