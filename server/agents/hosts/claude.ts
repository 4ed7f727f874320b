import { homedir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { readJsonOrNull } from '@/server/config/json-file';
import { askHost } from './ask-host';
import { asJson, asMarketplace, hooksFile, MANIFEST, mcpServers, skillFile } from './contents';
import { MARKETPLACE, PLUGIN, PLUGIN_ID, type Host, type Obstacle } from './host';

const listing = z.array(z.object({ id: z.string() }));

const settings = z.object({
  disableAllHooks: z.boolean().optional(),
  enabledPlugins: z.object({ [PLUGIN_ID]: z.boolean().optional() }).optional(),
});

export const claude: Host = {
  files: (launcher) =>
    asMarketplace({
      '.claude-plugin/plugin.json': asJson(MANIFEST),
      '.mcp.json': asJson(mcpServers(launcher)),
      'hooks/hooks.json': hooksFile('claude', launcher, {
        plans: { PermissionRequest: 'ExitPlanMode', PostToolUse: 'ExitPlanMode' },
        code: {
          PostToolUse: 'Read|Edit|MultiEdit|Write|NotebookEdit|Bash',
          // A file that a prompt attaches with `@` is read without a tool.
          UserPromptSubmit: null,
          SessionStart: 'compact|clear',
        },
      }),
      'skills/decision-ledger/SKILL.md': skillFile(launcher),
    }),

  install: (folder) => [{ args: ['plugin', 'install', PLUGIN, '--marketplace', folder] }],

  uninstall: [
    { args: ['plugin', 'uninstall', PLUGIN_ID], removes: true },
    { args: ['plugin', 'marketplace', 'remove', MARKETPLACE], removes: true },
  ],

  async findInstalled() {
    const plugins = await askHost('claude', ['plugin', 'list', '--json'], listing);
    return plugins.some(({ id }) => id === PLUGIN_ID) ? { obstacle: obstacleIn } : null;
  },
};

function obstacleIn(cwd: string): Obstacle | null {
  const strongestFirst = [
    path.join(cwd, '.claude', 'settings.local.json'),
    path.join(cwd, '.claude', 'settings.json'),
    path.join(process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude'), 'settings.json'),
  ].map((file) => {
    const { disableAllHooks, enabledPlugins } = readJsonOrNull(file, settings) ?? {};
    return { file, disableAllHooks, isEnabled: enabledPlugins?.[PLUGIN_ID] };
  });

  const onHooks = strongestFirst.find(({ disableAllHooks }) => disableAllHooks !== undefined);
  if (onHooks?.disableAllHooks)
    return { detail: `${onHooks.file} turns all hooks off.`, fix: 'Remove `disableAllHooks`.' };

  const onPlugin = strongestFirst.find(({ isEnabled }) => isEnabled !== undefined);
  if (onPlugin?.isEnabled !== false) return null;
  return {
    detail: `${onPlugin.file} turns the plugin off.`,
    fix: `Run \`claude plugin enable ${PLUGIN_ID}\`.`,
  };
}
