import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { readJsonOrNull } from '@/server/config/json-file';
import { askHost } from './ask-host';
import { asJson, hooksFile, MANIFEST, mcpServers, skillFile } from './contents';
import { PLUGIN, type Host, type Obstacle, type Step } from './host';

const listing = z.array(z.object({ name: z.string(), isActive: z.boolean() }));
const settings = z.object({ hooksConfig: z.object({ enabled: z.boolean() }) });

const REMOVE: Step = { args: ['extensions', 'uninstall', PLUGIN], removes: true };

export const gemini: Host = {
  files: (launcher) => ({
    'gemini-extension.json': asJson({ ...MANIFEST, ...mcpServers(launcher) }),
    'hooks/hooks.json': hooksFile(
      'gemini',
      launcher,
      {
        plans: { BeforeTool: 'exit_plan_mode', AfterTool: 'exit_plan_mode' },
        code: {
          AfterTool: '^(read_file|read_many_files|write_file|replace|run_shell_command)$',
          BeforeAgent: null,
        },
      },
      1000,
    ),
    'skills/decision-ledger/SKILL.md': skillFile(launcher),
  }),

  install: (folder) => [
    // It refuses to install over itself.
    REMOVE,
    {
      args: ['extensions', 'install', folder, '--consent'],
      // Otherwise it asks for trust, and a yes would trust the current folder for good.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    },
  ],

  uninstall: [REMOVE],

  async findInstalled() {
    const args = ['extensions', 'list', '--output-format', 'json'];
    const extensions = await askHost('gemini', args, listing, 'stderr');
    const ours = extensions.find(({ name }) => name === PLUGIN);
    return ours ? { obstacle: (cwd) => obstacleIn(cwd, ours.isActive) } : null;
  },
};

function obstacleIn(cwd: string, isActive: boolean): Obstacle | null {
  const onHooks = [cwd, process.env.GEMINI_CLI_HOME || homedir()]
    .map((folder) => path.join(folder, '.gemini', 'settings.json'))
    .map((file) => ({ file, ...readJsonOrNull(file, settings)?.hooksConfig }))
    .find(({ enabled }) => enabled !== undefined);
  if (onHooks?.enabled === false)
    return {
      detail: `${onHooks.file} turns all hooks off.`,
      fix: 'Remove `hooksConfig.enabled`.',
    };

  if (isActive) return null;
  return {
    detail: 'The extension is turned off.',
    fix: `Run \`gemini extensions enable ${PLUGIN}\`.`,
  };
}
