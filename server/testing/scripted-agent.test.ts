import { execa } from 'execa';
import { expect, test } from 'vitest';
import { tempFolder } from './folders';
import { scriptedAgent } from './scripted-agent';

test('the first rule that matches, and is not used up, is followed', async () => {
  const agent = scriptedAgent(tempFolder(), 'plain', [
    { when: 'cache', unless: 'disk', times: 1, answer: 'first' },
    { answer: 'other' },
  ]);
  const ask = async (input: string) => (await execa(agent.argv[0], { input })).stdout;

  expect([await ask('disk cache'), await ask('cache'), await ask('cache')]).toEqual([
    'other',
    'first',
    'other',
  ]);

  agent.setRules([{ answer: { a: 1 } }]);
  expect(await ask('again')).toBe('```json\n{\n  "a": 1\n}\n```');
  expect(agent.prompts()).toEqual(['disk cache', 'cache', 'cache', 'again']);
});

test('it tells its version and login without logging a prompt', async () => {
  const agent = scriptedAgent(tempFolder(), 'claude', [{ fail: 'notLoggedIn' }]);
  const call = (...args: string[]) => execa(agent.argv[0], args, { reject: false });

  expect((await call('--version')).stdout).toContain('(Claude Code)');
  expect(await call('auth', 'status')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('"loggedIn":false'),
  });
  expect(agent.prompts()).toEqual([]);
});
