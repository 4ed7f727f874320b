import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';

export const REAL_CLIS = ['codex', 'claude', 'gemini'] as const;
export type RealCli = (typeof REAL_CLIS)[number];

/** opencode takes no plugin, so fewer tests run it. */
export const PINNED_CLIS = [...REAL_CLIS, 'opencode'] as const;
export type PinnedCli = (typeof PINNED_CLIS)[number];

const PINNED = fileURLToPath(new URL('../../.cache/agent-clis/node_modules/.bin', import.meta.url));
const BASIC_TOOLS = ['git', 'sh', 'bash', 'env', 'cat', 'ls', 'touch', 'sleep', 'ps', 'grep'];
const SYSTEM_PATH = ['/usr/bin', '/bin', process.env.PATH].join(path.delimiter);
const FAKE_KEY = 'not-a-real-key';

/**
 * The whole environment in which to run a pinned CLI, or a server that starts it. It inherits
 * nothing: its home, PATH and temporary folder are new folders in `folder`, and its key is fake.
 */
export function isolatedEnvironment(
  cli: PinnedCli,
  folder: string,
  standInUrl: string,
): Record<string, string> {
  const [home, bin, temporary] = ['home', 'bin', 'tmp'].map((name) => path.join(folder, name));
  for (const made of [home, bin, temporary]) mkdirSync(made, { recursive: true });
  linkPrograms(cli, bin);

  return {
    HOME: home,
    PATH: bin,
    TMPDIR: temporary,
    DLG_CONFIG: path.join(home, 'dlg', 'config.json'),
    // Whatever a CLI sends elsewhere in spite of its settings ends at the stand-in, which refuses it.
    HTTP_PROXY: standInUrl,
    HTTPS_PROXY: standInUrl,
    NO_PROXY: '127.0.0.1',
    ...configure[cli](home, standInUrl),
  };
}

function linkPrograms(cli: PinnedCli, bin: string) {
  const pinned = path.join(PINNED, cli);
  if (!existsSync(pinned)) throw new Error(`${pinned} is missing. Run \`npm run test:agents\`.`);

  symlinkSync(pinned, path.join(bin, cli));
  if (cli === 'opencode') symlinkSync(ripgrep(), path.join(bin, 'rg'));
  symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const tool of BASIC_TOOLS) {
    const found = which.sync(tool, { path: SYSTEM_PATH, nothrow: true });
    if (found) symlinkSync(found, path.join(bin, tool));
  }
}

/** opencode would download it for its searches. The pinned Codex brings one. */
function ripgrep(): string {
  const vendor = path.join(PINNED, `../@openai/codex-${process.platform}-${process.arch}/vendor`);
  return path.join(vendor, readdirSync(vendor)[0], 'codex-path', 'rg');
}

/** Each points its CLI at the stand-in, turns off updates and telemetry, and gives its variables. */
const configure: Record<PinnedCli, (home: string, url: string) => Record<string, string>> = {
  codex(home, url) {
    const settings = [
      'model_provider = "stand-in"',
      'check_for_update_on_startup = false',
      'analytics.enabled = false',
      'feedback.enabled = false',
      'features = { plugins = false, apps = false }',
      'otel = { exporter = "none", metrics_exporter = "none" }',
      '[model_providers.stand-in]',
      'name = "Stand-in"',
      `base_url = "${url}/v1"`,
      'wire_api = "responses"',
      'env_key = "CODEX_API_KEY"',
    ];
    writeSettings(path.join(home, '.codex', 'config.toml'), settings.join('\n'));
    return { CODEX_API_KEY: FAKE_KEY };
  },

  claude: (_home, url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: FAKE_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
  }),

  gemini(home, url) {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      // The default, "auto", first asks another model which one to use.
      model: { name: 'gemini-2.5-pro' },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    };
    writeSettings(path.join(home, '.gemini', 'settings.json'), JSON.stringify(settings));
    return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: FAKE_KEY };
  },

  opencode(home, url) {
    const settings = {
      model: 'anthropic/claude-sonnet-4-5',
      enabled_providers: ['anthropic'],
      provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
    };
    const folder = path.join(home, '.config', 'opencode');
    writeSettings(path.join(folder, 'opencode.json'), JSON.stringify(settings));
    return {
      ANTHROPIC_API_KEY: FAKE_KEY,
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    };
  },
};

function writeSettings(file: string, content: string) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
}
