import path from 'node:path';
import type { Host } from '@/server/agents/hosts/host';
import { builtInTools } from '@/server/agents/tools';
import { globalConfigFileOf } from '@/server/config/project';
import type { PlanningAgent } from '@/server/debate/events';

/** Our plugin for one CLI. It belongs to the user, and serves all their projects. */
export interface Plugin {
  agent: PlanningAgent;
  label: string;
  host: Host;
  /** Claude Code loads it from here, and the others copy it. */
  folder: string;
  /** Beside the plugin and not in it, so that moving `dlg` changes nothing that a CLI has trusted. */
  launcher: string;
}

export async function pluginFor(agent: PlanningAgent): Promise<Plugin> {
  const { label, loadHost } = builtInTools[agent];
  if (!loadHost) throw new Error(`${label} has hooks, but its descriptor has no host.`);

  const home = path.join(path.dirname(globalConfigFileOf()), 'plugins', agent);
  return {
    agent,
    label,
    host: await loadHost(),
    folder: path.join(home, 'source'),
    launcher: path.join(home, 'dlg'),
  };
}
