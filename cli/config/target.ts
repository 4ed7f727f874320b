import { homedir } from 'node:os';
import type { ModelSettings } from '@/server/agents/models/sources';
import type { Layers } from '@/server/agents/setup/changes';
import { layerFileOf, type LayerFile } from '@/server/config/layer-file';
import { readLayer } from '@/server/config/layers';
import { globalConfigFileOf, type Project } from '@/server/config/project';
import { mergeLayers, readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import type { CliContext } from '../context';

/** The settings that a verb works on. */
export interface Target {
  /** Null with `--global`, which needs no project. */
  project: Project | null;
  file: LayerFile;
  /** The person has already said yes. */
  confirmed: boolean;
  /** They said so at a terminal, and not with `--yes`. */
  wasAsked?: boolean;
}

export async function targetOf(
  context: CliContext,
  { global = false, yes = false }: { global?: boolean; yes?: boolean },
): Promise<Target> {
  if (global) {
    return { project: null, file: { scope: 'global', path: globalConfigFileOf() }, confirmed: yes };
  }

  const project = await context.project();
  return { project, file: layerFileOf(project, 'project'), confirmed: yes };
}

export function layersOf({ project, file }: Target, own = readLayer(file)): Layers {
  return { own, inherited: project ? readLayer(layerFileOf(project, 'global')) : {} };
}

export function settingsOf({ project, file }: Target): ModelSettings {
  if (project) return readSettings(project);
  return { ...mergeLayers(readLayer(file)), workdir: homedir(), runner_confirmed: [] };
}

export function requireProject({ project }: Target, what: string): Project {
  if (project) return project;
  throw new LedgerError('invalid_input', `${what} belongs to one project.`, 'Leave out --global.');
}
