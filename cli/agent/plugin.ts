import { existsSync } from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { readLayer } from '@/server/config/layers';
import { findProject } from '@/server/config/locate';
import { mergeLayers, readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import type { PlanningAgent } from '@/server/debate/events';
import { diagnosePlugin, nobodyToReview } from '@/server/plugins/diagnose';
import type { Step } from '@/server/agents/hosts/host';
import {
  installPlugin,
  isHostPresent,
  requireHost,
  requireMayChangePlugins,
  uninstallPlugin,
} from '@/server/plugins/install';
import { pluginFor, type Plugin } from '@/server/plugins/plugin';
import type { YesOption } from '../arguments';
import { applyChange, requireAgreement } from '../config/apply-change';
import { describeFinding } from '../config/print-diagnosis';
import { targetOf } from '../config/target';
import type { CliContext } from '../context';
import { print, spelledOut } from '../output';
import { asksAtTerminal, isConfirmed } from '../questions';

/** Ten plans in a day, each read three times by three reviewers, and a few runs to spare. */
const DAILY_CAP = 100;

export async function install(
  context: CliContext,
  agent: PlanningAgent,
  options: YesOption,
): Promise<void> {
  const plugin = await pluginFor(agent);
  requireHost(plugin);
  requireMayChangePlugins();

  print(`${plugin.label} will get the plugin dlg, for all your projects that have a ledger:
  hooks     have a plan challenged as it leaves plan mode, which runs your reviewers
  MCP       the tools of \`dlg mcp\`, of which none decides
  a skill   on how to use the ledger\n`);
  showChanges(plugin, 'writes', plugin.host.install(plugin.folder));
  if (!options.yes) await requireAgreement('Install it?');

  await installPlugin(plugin);
  print(`Installed. It takes effect in the next session of ${plugin.label}.`);

  const folder = context.namedFolder() ?? process.cwd();
  const project = await findProject(folder);
  const findings = [
    await diagnosePlugin(plugin, folder),
    ...(project ? nobodyToReview(project, readSettings(project)) : []),
  ];
  print(findings.map(describeFinding).join('\n'));
  await offerDailyCap(context, options);
}

export async function uninstall(agent: PlanningAgent, options: YesOption): Promise<void> {
  const plugin = await pluginFor(agent);
  const isPresent = isHostPresent(plugin);
  requireMayChangePlugins();
  if (!existsSync(plugin.launcher) && !(isPresent && (await plugin.host.findInstalled())))
    return print(`The plugin is not installed in ${plugin.label}.`);

  showChanges(plugin, 'deletes', isPresent ? plugin.host.uninstall : []);
  if (!options.yes) await requireAgreement('Remove it?');

  await uninstallPlugin(plugin);
  print(
    isPresent
      ? 'Removed. Your ledgers and settings are as they were.'
      : `Its files are removed. \`${agent}\` was not found, so it may still list the plugin.`,
  );
}

function showChanges({ agent, launcher }: Plugin, verb: string, steps: Step[]): void {
  const commands = steps.map(({ args }) => `\n  ${join([agent, ...args])}`).join('');
  print(
    spelledOut(`This ${verb} ${path.dirname(launcher)}${commands && `, and runs:${commands}`}\n`),
  );
}

/** Runs cost money, so `--yes` does not answer this. A cap that the person has chosen is left alone. */
async function offerDailyCap(context: CliContext, options: YesOption): Promise<void> {
  const target = await targetOf(context, { global: true, yes: true });
  const layer = readLayer(target.file);
  if (typeof layer.keyless_runs_per_day === 'number') return;

  const cap = mergeLayers(layer).keyless_runs_per_day;
  print(
    `\nEach review by a hook counts against a project's cap of ${cap} runs a day without a key.`,
  );
  if (!asksAtTerminal(options)) {
    const args = ['config', '--global', 'set-limit', 'keyless-runs', String(DAILY_CAP)];
    return print(`For about ten plans a day: ${shownCommand(null, ...args)}`);
  }

  if (await isConfirmed(`Raise it to ${DAILY_CAP}, for about ten plans a day?`))
    await applyChange({ ...target, wasAsked: true }, () => ({ keyless_runs_per_day: DAILY_CAP }));
}
