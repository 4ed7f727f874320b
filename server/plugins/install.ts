import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { hostFailed, runHost } from '@/server/agents/hosts/ask-host';
import type { Step } from '@/server/agents/hosts/host';
import { locateProgram } from '@/server/agents/setup/detect';
import { requireOutsideRunAt } from '@/server/config/inside-run';
import { writeLauncher } from '@/server/config/launcher';
import { globalConfigFileOf } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import type { Plugin } from './plugin';

export function isHostPresent({ agent }: Plugin): boolean {
  return locateProgram(agent, '.') !== null;
}

export function requireHost(plugin: Plugin): void {
  if (isHostPresent(plugin)) return;
  const fix = `Install ${plugin.label}, or put it on the PATH.`;
  throw new LedgerError('not_configured', `\`${plugin.agent}\` was not found.`, fix);
}

export function requireMayChangePlugins(): void {
  requireOutsideRunAt([path.dirname(globalConfigFileOf())]);
}

/** Only the CLI's own commands change its settings. Running this again brings it up to date. */
export async function installPlugin(plugin: Plugin): Promise<void> {
  const { host, folder, launcher } = plugin;
  requireMayChangePlugins();
  const isFirstTime = !existsSync(launcher);

  await writeLauncher(launcher, { withConfig: true });
  await rm(folder, { recursive: true, force: true });
  for (const [name, text] of Object.entries(host.files(launcher))) {
    const file = path.join(folder, name);
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, text);
  }

  try {
    await takeSteps(plugin, host.install(folder));
  } catch (error) {
    if (isFirstTime) await uninstallPlugin(plugin).catch(() => removeFiles(plugin));
    throw error;
  }
}

export async function uninstallPlugin(plugin: Plugin): Promise<void> {
  const { agent, host } = plugin;
  requireMayChangePlugins();

  if (isHostPresent(plugin)) {
    const [failure] = await takeSteps(plugin, host.uninstall);
    if (await host.findInstalled())
      throw failure ?? hostFailed([agent], 'It still has the plugin.');
  }
  await removeFiles(plugin);
}

/** Returns the failures of steps that remove something. */
async function takeSteps({ agent }: Plugin, steps: Step[]): Promise<LedgerError[]> {
  const failures: LedgerError[] = [];
  for (const step of steps) {
    await runHost(agent, step).catch((error: unknown) => {
      if (!step.removes || !(error instanceof LedgerError)) throw error;
      failures.push(error);
    });
  }
  return failures;
}

function removeFiles({ launcher }: Plugin): Promise<void> {
  return rm(path.dirname(launcher), { recursive: true, force: true });
}
