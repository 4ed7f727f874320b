import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Obstacle } from '@/server/agents/hosts/host';
import { askProgram } from '@/server/agents/models/ask-program';
import { reviewersOf } from '@/server/agents/setup/participants';
import type { Finding } from '@/server/config/diagnose';
import type { Project } from '@/server/config/project';
import type { Settings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { PLANNING_AGENTS } from '@/server/debate/events';
import { LedgerError } from '@/server/errors';
import { isHostPresent } from './install';
import { pluginFor, type Plugin } from './plugin';

/** Starts only the CLIs that the person has installed the plugin in. */
export async function diagnosePlugins(project: Project, settings: Settings): Promise<Finding[]> {
  const plugins = await Promise.all(PLANNING_AGENTS.map(pluginFor));
  const installed = plugins.filter(({ launcher }) => existsSync(launcher));
  if (installed.length === 0)
    return [{ subject: 'Hooks', status: 'ok', detail: 'none; `dlg agent install` sets them up' }];

  const findings = await Promise.all(installed.map((each) => diagnosePlugin(each, project.tree)));
  return [...findings, ...nobodyToReview(project, settings)];
}

export async function diagnosePlugin(plugin: Plugin, cwd: string): Promise<Finding> {
  const subject = `${plugin.label} hooks`;
  try {
    const obstacle = await obstacleTo(plugin, cwd);
    if (!obstacle) return { subject, status: 'ok', detail: 'live' };
    return { subject, status: 'warning', ...obstacle, detail: `not live. ${obstacle.detail}` };
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    return { subject, status: 'warning', detail: `not known. ${error.message}`, fix: error.fix };
  }
}

export function nobodyToReview(project: Project, settings: Settings): Finding[] {
  if (reviewersOf(settings).some(({ runner }) => runner === 'approved')) return [];

  const detail = 'no reviewer runs by itself here, so plans go through unreviewed.';
  const fix = `Set some up, at a terminal: ${shownCommand(project, 'challenge', 'PLAN.md')}`;
  return [{ subject: 'Hooks', status: 'warning', detail, fix }];
}

async function obstacleTo(plugin: Plugin, cwd: string): Promise<Obstacle | null> {
  const { agent, label, host, launcher } = plugin;
  const fix = `Install them again: ${shownCommand(null, 'agent', 'install', agent)}`;
  if (!isHostPresent(plugin)) {
    const remove = shownCommand(null, 'agent', 'uninstall', agent);
    return { detail: `\`${agent}\` was not found.`, fix: `Put it on the PATH, or run: ${remove}` };
  }

  if ((await askProgram({ argv: [launcher, '--version'], cwd })).failure)
    return { detail: 'The `dlg` or the Node that they start has moved.', fix };
  if (!isUpToDate(plugin)) return { detail: 'They are not those of this version.', fix };

  const installed = await host.findInstalled();
  if (!installed) return { detail: `${label} does not have the plugin.`, fix };
  return installed.obstacle(cwd);
}

function isUpToDate({ host, folder, launcher }: Plugin): boolean {
  return Object.entries(host.files(launcher)).every(([name, text]) => {
    const file = path.join(folder, name);
    return existsSync(file) && readFileSync(file, 'utf8') === text;
  });
}
