import { homedir } from 'node:os';
import { execa } from 'execa';
import { z } from 'zod';
import { version } from '@/package.json';
import { parseJsonOrNull } from '@/server/config/json-file';
import { askHost, HOST_TIME_LIMIT_MS, hostFailed } from './ask-host';
import { asJson, asMarketplace, hooksFile, MANIFEST, mcpServers, skillFile } from './contents';
import { MARKETPLACE, PLUGIN_ID, type Host, type Obstacle } from './host';

/** Codex clears an MCP server's environment, and ours starts reviewers that may log in by these. */
const PASSED_ON = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_BASE_URL',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'CLAUDE_CONFIG_DIR',
  'CODEX_API_KEY',
  'CODEX_HOME',
  'CURSOR_API_KEY',
  'GEMINI_API_KEY',
  'GOOGLE_GEMINI_BASE_URL',
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'NO_PROXY',
];

const listing = z.object({ installed: z.array(z.object({ pluginId: z.string() })) });

const hook = z.object({
  pluginId: z.string().nullish(),
  enabled: z.boolean(),
  trustStatus: z.string(),
});

const HOOKS_REQUEST = 2;
const hooksAnswer = z.object({
  id: z.literal(HOOKS_REQUEST),
  result: z.object({ data: z.array(z.object({ hooks: z.array(hook) })) }).optional(),
});

export const codex: Host = {
  files: (launcher) =>
    asMarketplace({
      '.codex-plugin/plugin.json': asJson({ ...MANIFEST, mcpServers: './.mcp.json' }),
      '.mcp.json': asJson(mcpServers(launcher, { env_vars: PASSED_ON })),
      'hooks/hooks.json': hooksFile('codex', launcher, {
        plans: { Stop: null, UserPromptSubmit: null },
        code: { PostToolUse: 'Bash|apply_patch', PostCompact: null },
      }),
      'skills/decision-ledger/SKILL.md': skillFile(launcher),
    }),

  install: (folder) => [
    { args: ['plugin', 'marketplace', 'add', folder] },
    { args: ['plugin', 'add', PLUGIN_ID] },
  ],

  uninstall: [
    { args: ['plugin', 'remove', PLUGIN_ID], removes: true },
    { args: ['plugin', 'marketplace', 'remove', MARKETPLACE], removes: true },
  ],

  async findInstalled() {
    const { installed } = await askHost('codex', ['plugin', 'list', '--json'], listing);
    return installed.some(({ pluginId }) => pluginId === PLUGIN_ID)
      ? { obstacle: obstacleIn }
      : null;
  },
};

async function obstacleIn(cwd: string): Promise<Obstacle | null> {
  const ours = (await hooksIn(cwd)).filter(({ pluginId }) => pluginId === PLUGIN_ID);
  if (ours.length === 0 || ours.some(({ enabled }) => !enabled))
    return {
      detail: 'They are turned off in Codex.',
      fix: 'Turn them on with /plugins and /hooks in Codex.',
    };

  if (ours.every(({ trustStatus }) => trustStatus === 'trusted')) return null;
  return {
    detail: 'Codex skips them until you trust them.',
    fix: 'Start `codex`, and trust the hooks of dlg when it asks.',
  };
}

/** Only its app server says what is trusted. That ends with its input, answered or not. */
async function hooksIn(cwd: string): Promise<z.infer<typeof hook>[]> {
  const messages = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'dlg', version } } },
    { method: 'initialized' },
    { id: HOOKS_REQUEST, method: 'hooks/list', params: { cwds: [cwd] } },
  ];
  const options = { cwd: homedir(), timeout: HOST_TIME_LIMIT_MS, reject: false };
  const server = execa('codex', ['app-server'], options);
  server.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));

  let answer: z.infer<typeof hooksAnswer> | null = null;
  for await (const line of server) {
    answer ??= parseJsonOrNull(hooksAnswer, line);
    if (answer) server.stdin.end();
  }
  if (!answer?.result) throw hostFailed(['codex', 'app-server'], 'It did not list its hooks.');
  return answer.result.data.flatMap(({ hooks }) => hooks);
}
