import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { join as joinWords } from 'shlex';
import agentSource from '@/demo/scripted-agent/agent.mjs?raw';
import voicesSource from '@/demo/scripted-agent/voices.mjs?raw';
import { SCRIPTS } from '@/demo/scripts';
import { SHOP_FILES } from '@/demo/shop';
import { PRIMARY, REVIEWERS } from '@/demo/story';
import { BY_THE_COMMAND } from '@/server/config/journal';
import { layerFileOf } from '@/server/config/layer-file';
import { updateLayer } from '@/server/config/layers';
import { projectAt, type Project } from '@/server/config/project';

const PROJECT_NAME = 'scripted-demo';
const AGENTS_FOLDER = 'agents';

/** Writes the shop and its agents into `folder`, and configures one to use the other. */
export async function createSampleProject(folder: string): Promise<Project> {
  const root = path.join(folder, PROJECT_NAME);
  const agents = path.join(folder, AGENTS_FOLDER);

  writeFiles(root, SHOP_FILES);
  writeFiles(agents, { 'agent.mjs': agentSource, 'voices.mjs': voicesSource });
  writeScripts(folder, 0);

  const commandFor = (role: keyof typeof SCRIPTS): string =>
    joinWords([
      process.execPath,
      path.join(agents, 'agent.mjs'),
      '--script',
      path.join(agents, `${role}.json`),
    ]);

  const project = projectAt(root);
  const settings = {
    primary_name: PRIMARY,
    primary_command: commandFor('primary'),
    implement_command: commandFor('implementer'),
    secondary_names: [...REVIEWERS],
    secondary_commands: Object.fromEntries(REVIEWERS.map((name) => [name, commandFor(name)])),
    runner_confirmed: REVIEWERS.map(commandFor),
    checks: [joinWords([process.execPath, '--test'])],
  };
  await updateLayer(layerFileOf(project, 'project'), () => settings, BY_THE_COMMAND);
  return project;
}

/** Each run waits for `delayMs` before it answers. */
export function writeScripts(folder: string, delayMs: number): void {
  const scripts = Object.entries(SCRIPTS).map(([role, rules]): [string, string] => [
    `${role}.json`,
    JSON.stringify(rules.map((rule) => ({ ...rule, delayMs }))),
  ]);

  writeFiles(path.join(folder, AGENTS_FOLDER), Object.fromEntries(scripts));
}

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}
