import { readFileSync } from 'node:fs';
import { otlpLogs, toolDecision } from '@/server/testing/claude-reports';
import { expect, test } from './support/product-test';

test('the reporting token reports, and does nothing else', async ({ sandbox, server }) => {
  const asPerson = (...args: string[]) =>
    sandbox.dlgWith({ env: { DLG_KEY: server.key } }, ...args);
  const audit = async () => {
    const { stdout, stderr } = await sandbox.dlg('audit');
    return stdout + stderr;
  };
  expect(await audit()).toContain('Nothing is recording your own Claude Code sessions');
  expect((await sandbox.dlg('agent', 'connect', 'claude')).exitCode).toBe(1);

  const { settingsFile } = JSON.parse(
    (await asPerson('agent', 'connect', 'claude', '--json')).stdout,
  );
  const { env } = JSON.parse(readFileSync(settingsFile, 'utf8'));
  const token = env.OTEL_EXPORTER_OTLP_LOGS_HEADERS.replace('Authorization=Bearer ', '');
  const report = async (
    bearer: string,
    body = JSON.stringify(
      otlpLogs(toolDecision({ source: 'user_temporary', command: 'npm test' })),
    ),
  ) => {
    const headers = { Authorization: `Bearer ${bearer}` };
    return (await fetch(env.OTEL_EXPORTER_OTLP_LOGS_ENDPOINT, { method: 'POST', headers, body }))
      .status;
  };

  expect(await report(token)).toBe(200);
  expect(await report(token, 'not JSON')).toBe(400);
  expect(await report(server.key)).toBe(401);
  expect(await audit()).toMatch(/person.*Bash: npm[^]*reported by Claude Code/);
  expect(await audit()).not.toContain('Nothing');

  const withToken = await sandbox.dlgWith({ env: { DLG_KEY: token } }, 'prune');
  expect(withToken).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('key') });

  await server.stop();
  expect(await audit()).toContain('Nothing has been recording Claude Code since');

  await server.start();
  await asPerson('agent', 'disconnect', 'claude');
  expect(await report(token)).toBe(401);
});
