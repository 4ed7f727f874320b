import { expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '@/server/config/settings';
import { tempFolder, tempProject } from '@/server/testing/folders';
import { fakeProgram, writeSettings } from '@/server/testing/settings';
import { diagnoseAgents } from './diagnose';

test('the other implementers are looked for, and asked for their version and login', async () => {
  const codex = fakeProgram('codex', '[ "$1" = --version ] && echo 1.2.3');
  const project = tempProject();
  writeSettings(project, 'project', {
    primary_chat: 'Grok',
    implementer_commands: { Mine: 'no-such-agent --write', Second: `${codex} exec` },
  });

  expect(await diagnoseAgents(project, readSettings(project))).toMatchObject([
    { subject: 'Primary', status: 'ok' },
    { status: 'ok', detail: `1.2.3 at ${codex}` },
    { subject: expect.stringContaining('login') },
    { subject: 'Implementer Mine', status: 'fault', detail: 'no-such-agent was not found.' },
    {
      subject: 'Implementer Second',
      detail: expect.stringContaining('needs a git repository'),
      fix: expect.stringContaining('add-implementer Second codex'),
    },
  ]);
});

function diagnose(program: string) {
  const project = tempProject();
  writeSettings(project, 'project', { implementer_commands: { Mine: program } });
  return diagnoseAgents(project, readSettings(project));
}

test.each([
  [{ authMethod: 'api_key', apiKeySource: 'ANTHROPIC_API_KEY' }, 'warning', 'billed to the key'],
  [{ authMethod: 'claude.ai' }, 'ok', 'logged in (claude.ai)'],
])("Claude Code's login %j is named", async (login, status, detail) => {
  const claude = fakeProgram('claude', `echo '${JSON.stringify(login, null, 2)}'`);

  expect(await diagnose(claude)).toContainEqual(
    expect.objectContaining({
      subject: 'Claude Code login',
      status,
      detail: expect.stringContaining(detail),
    }),
  );
});

test.each([
  ['azure', 'warning'],
  ['openai', 'fault'],
])('Codex with the provider %s and no login is a %s', async (provider, status) => {
  vi.stubEnv('CODEX_HOME', tempFolder({ 'config.toml': `model_provider = "${provider}"` }));
  onTestFinished(() => void vi.unstubAllEnvs());
  const codex = fakeProgram('codex', '[ "$1" = --version ] && echo 1.2.3');

  expect(await diagnose(codex)).toContainEqual(
    expect.objectContaining({ subject: 'Codex login', status }),
  );
});

test.each([
  ['grok 1.0.0', 'warning'],
  ['2026.09.18-7ae6800', 'ok'],
])('a program named agent, of version %s: %s', async (version, status) => {
  expect(await diagnose(fakeProgram('agent', `echo ${version}`))).toContainEqual(
    expect.objectContaining({ subject: 'Cursor', status }),
  );
});
