import { splitCommand } from '@/server/command-words';
import { builtInPresets } from '@/server/agents/models/presets';
import { builtInCommands, detectTool, locateProgram } from '@/server/agents/setup/detect';
import { primaryOf } from '@/server/agents/setup/participants';
import { isPlainFolder, needsGitRepository } from '@/server/agents/setup/plain-folder';
import { plainFolderApproved } from '@/server/agents/setup/plain-folder';
import { builtInTools, toolNames, type BuiltInTool } from '@/server/agents/tools';
import { layerFileOf, type Scope } from '@/server/config/layer-file';
import { readLayer } from '@/server/config/layers';
import type { Project } from '@/server/config/project';
import { definesPrimary, mergeLayers, primarySourceOf } from '@/server/config/settings';
import { readSettings } from '@/server/config/settings';
import { goModel, goSettings, type GoModel, type GoSettings } from './settings';

/** A built-in tool, with its command for analysing and its command for implementing. */
export interface GoAgent {
  name: BuiltInTool;
  primary: string;
  implement: string;
}

export interface GoSetup {
  agents: (GoAgent & { installed: boolean; path: string; models: GoModel[] })[];
  primary_source: Scope | 'not configured';
  configured: boolean;
  /** The primary's program is on the PATH. */
  installed: boolean;
  tool: string;
  project_keys: Record<string, true>;
  global_settings: GoSettings;
  global_configured: boolean;
  global_path: string;
  project: string;
  plain_folder: boolean;
  standard_codex_analysis: boolean;
  codex_plain_folder_enabled: boolean;
}

export function goAgents(): GoAgent[] {
  return toolNames.map((name) => {
    const { readCommand, writeCommand } = builtInTools[name];
    return { name, primary: readCommand, implement: writeCommand({ mayRunCommands: false }) };
  });
}

export function goSetup(project: Project): GoSetup {
  const settings = readSettings(project);
  const global = readLayer(layerFileOf(project, 'global'));
  const own = readLayer(layerFileOf(project, 'project'));
  const ownKeys = Object.entries(own).flatMap(([key, value]) => (value === null ? [] : key));

  const primary = primaryOf(settings);
  const argv = splitCommand(settings.primary_command ?? '');
  const [program] = argv;

  return {
    agents: toolNames.map(detected),
    primary_source: primarySourceOf(project) ?? 'not configured',
    configured: primary !== null,
    installed: program !== undefined && locateProgram(program, settings.workdir) !== null,
    tool: primary?.tool ?? '',
    project_keys: Object.fromEntries(ownKeys.map((key) => [key, true])),
    global_settings: goSettings(mergeLayers(global)),
    global_configured: definesPrimary(global),
    global_path: project.globalConfigFile,
    project: settings.workdir,
    plain_folder: isPlainFolder(settings.workdir),
    standard_codex_analysis: needsGitRepository(argv),
    codex_plain_folder_enabled: plainFolderApproved(settings),
  };
}

function detected(name: BuiltInTool): GoSetup['agents'][number] {
  const { path } = detectTool(name);
  const { read, write } = builtInCommands(name, { mayRunCommands: false });

  return {
    name,
    installed: path !== null,
    path: path ?? '',
    primary: read,
    implement: write,
    models: builtInPresets(name).map(goModel),
  };
}
