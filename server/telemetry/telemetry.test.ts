import { expect, test } from 'vitest';
import { otlpLogs, toolDecision } from '@/server/testing/claude-reports';
import { tempProject } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';
import { allTables } from '@/server/testing/tables';
import { attribute } from './attribute';
import { coverageOf, noteListening } from './coverage';
import { readPermissionRules } from './permission-rules';
import { readReports } from './read-reports';
import { receiveReports } from './receive';

const permissions = {
  deny: ['Bash(rm *)', 'Bash(git push:*)', 'WebFetch', 'Edit(/secrets/**)'],
  ask: ['Bash(git commit *)'],
  allow: ['Bash(git *)', 'Bash(ls *)', 'Bash(npm * --dry-run)', 'Bash(mkdir *)'],
};
const SETTINGS = { '.claude/settings.json': `\uFEFF${JSON.stringify({ permissions })}\r\n` };
const NO_RULE = 'do not say how';

test.each([
  [{ source: 'user_temporary' }, 'person', 'allowed it once'],
  [{ source: 'user_reject', decision: 'reject' }, 'person', 'refused'],
  [{ source: 'user_permanent', 'app.entrypoint': 'sdk-cli' }, null, 'outside the terminal'],
  [{ source: 'user_permanent', 'app.entrypoint': undefined }, null, 'outside the terminal'],
  [{ source: 'hook' }, null, 'a hook decided'],
  [{ source: undefined }, null, 'sent no source'],
  [{ source: 'constructor' }, null, 'sent “constructor”'],

  [{ command: 'rm -rf build', decision: 'reject' }, 'rule', 'Bash(rm *) in .claude/settings.json'],
  [{ command: 'git push', decision: 'reject' }, 'rule', 'Bash(git push:*)'],
  [{ tool_name: 'WebFetch', decision: 'reject' }, 'rule', 'refused by WebFetch'],
  [{ command: 'ls' }, 'rule', 'allowed by Bash(ls *)'],
  [{ command: 'npm publish --dry-run' }, 'rule', '--dry-run'],
  [{ command: 'ls', permission_mode: 'acceptEdits' }, 'rule', 'Bash(ls *)'],

  [{ command: 'lsof' }, null, NO_RULE],
  [{ command: 'ls -a && curl x' }, null, NO_RULE],
  [{ command: 'git push' }, null, NO_RULE],
  [{ command: 'git commit -m x' }, null, NO_RULE],
  [{ command: 'ls', decision: 'reject' }, null, NO_RULE],
  [{ tool_name: 'Edit', decision: 'reject' }, null, NO_RULE],
  [{ command: 'ls', permission_mode: 'auto' }, null, 'auto mode was on'],
  [{ command: 'ls', permission_mode: undefined }, null, 'mode was not known'],
  [{ command: 'ls', permission_mode: 'bypassPermissions' }, null, 'the mode allowed it'],
  [{ command: 'mkdir a', permission_mode: 'acceptEdits' }, null, 'the mode allowed it'],
])('%j is attributed to %s', (changes, authority, reason) => {
  const [report] = readReports(otlpLogs(toolDecision(changes)));

  expect(attribute(report, readPermissionRules(tempProject(SETTINGS)))).toEqual({
    authority,
    reason: expect.stringContaining(reason),
  });
});

test('a session that names no entry point is known as a terminal by its requests', () => {
  const unnamed = { 'app.entrypoint': undefined };
  const request = { 'session.id': 'one', query_source: 'repl_main_thread' };
  const logs = otlpLogs(
    toolDecision(unnamed),
    toolDecision({ ...unnamed, 'session.id': 'two' }),
    request,
  );

  expect(readReports(logs).map(({ inTerminal }) => inTerminal)).toEqual([true, false]);
});

test('a report is kept once, with no prompt, argument or file text', async () => {
  const ledger = await testLedger();
  const logs = otlpLogs(
    toolDecision({ command: 'cat > a.txt <<END\nPRIVATE\nEND' }),
    toolDecision({ command: 'TOKEN=PRIVATE deploy' }),
    { 'event.name': 'user_prompt', prompt: 'PRIVATE' },
    toolDecision({ 'event.name': 'tool_result', tool_input: '{"content":"PRIVATE"}' }),
  );

  await receiveReports(ledger, logs);
  await receiveReports(ledger, logs);

  const kept = await ledger.store.read((db) => db.reportedDecision.findMany());
  expect(kept.map(({ program }) => program)).toEqual(['cat', null]);
  expect(JSON.stringify(allTables(ledger.project.ledgerFile))).not.toContain('PRIVATE');
  await expect(receiveReports(ledger, { resourceLogs: 1 })).rejects.toThrow('OTLP logs');
});

test('the times without a server on the connected port are known', async () => {
  const ledger = await testLedger();
  const { project, store, person } = ledger;
  const coverage = () => store.read((db) => coverageOf({ db, project }));
  expect(await coverage()).toEqual({ connected: false, gaps: [] });

  const stop = await noteListening(ledger, 4000);
  await person.telemetry.connect({ port: 4000 });
  expect(await coverage()).toEqual({ connected: true, gaps: [] });

  await stop();
  const stopElsewhere = await noteListening(ledger, 4001);
  expect((await coverage()).gaps).toMatchObject([{ until: null }]);
  await stopElsewhere();

  const stopAgain = await noteListening(ledger, 4000);
  expect((await coverage()).gaps).toMatchObject([{ until: expect.any(String) }]);
  await stopAgain();
});
