import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { fencedJson, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { scriptMainJob } from './support/main-job-script';
import type { Sandbox } from './support/sandbox';
import { expect, test } from './support/product-test';

const CHECKOUT = path.resolve(import.meta.dirname, '..');
const README = readFileSync(path.join(CHECKOUT, 'README.md'), 'utf8');

function commandsIn(markdown: string) {
  return [...markdown.matchAll(/^```sh\n([^]*?)\n```$/gm)].flatMap(([, block]) =>
    block.split('\n'),
  );
}

function putOnPath(sandbox: Sandbox, program: string, location = which.sync(program)) {
  symlinkSync(location, path.join(sandbox.bin, program));
}

test('every command of the quickstart runs as printed', async ({ sandbox, server }) => {
  const { person } = server;
  putOnPath(sandbox, 'curl');
  await person.settings.updatePreferences.mutate({ values: { secondaryNames: ['gemini'] } });
  const { problemId } = await person.problems.create.mutate(SAMPLE_PROBLEM);
  await person.primary.pasteAnswer.mutate({
    problemId,
    stage: 'analyse',
    text: fencedJson(sampleAnalysis()),
  });
  const decision = {
    problem: { title: 'Indent' },
    decision: { title: 'Spaces' },
    rationale: 'Habit',
  };
  const { digest } = await person.decisions.previewDecideNow.query(decision);
  await person.decisions.decideNow.mutate({ ...decision, digest });

  const { stdout: guide } = await sandbox.dlg('quickstart');
  expect(guide).toContain('[KEY] AGREE|DISAGREE|PARTIAL|UNSURE');
  expect(guide.split('\n').length).toBeLessThanOrEqual(80);

  for (const command of commandsIn(guide)) {
    expect(await sandbox.paste(command), command).toMatchObject({ exitCode: 0 });
  }
  expect(await person.problems.get.query({ problemId })).toMatchObject({
    notes: [{ authority: 'agent' }],
    replies: [{ stances: [{ stance: 'DISAGREE' }] }, { stances: [{ stance: 'AGREE' }] }],
  });
});

test('the README’s dlg commands run in order', async ({ sandbox }) => {
  putOnPath(sandbox, 'dlg', sandbox.cli);
  scriptMainJob(sandbox, 'claude');
  scriptedAgent(sandbox.bin, 'codex', [{ answer: '[K1] AGREE\n[K2] DISAGREE: slow' }]);

  const commands = commandsIn(README).filter((command) => command.startsWith('dlg '));
  expect(commands).not.toEqual([]);
  for (const command of commands) {
    expect(await sandbox.paste(`cd ${sandbox.root} && ${command}`), command).toMatchObject({
      exitCode: 0,
    });
  }
});

test('the README’s npm commands exist, and those that serve do so', async ({ sandbox }) => {
  putOnPath(sandbox, 'npm');
  mkdirSync(path.join(sandbox.home, 'code', 'shop'), { recursive: true });
  sandbox.env.npm_config_update_notifier = 'false';
  const { scripts } = JSON.parse(readFileSync(path.join(CHECKOUT, 'package.json'), 'utf8'));

  const commands = commandsIn(README).filter((command) => /^npm (start|test|run)/.test(command));
  expect(commands).not.toEqual([]);
  for (const command of commands) {
    const [, script] = /^npm (?:run )?([\w:]+)/.exec(command);
    expect(scripts).toHaveProperty([script]);
    if (script !== 'start' && script !== 'demo') continue;

    const running = sandbox.paste(`cd ${CHECKOUT} && exec ${command}`);
    let output = '';
    running.stdout.on('data', (chunk) => (output += chunk));
    try {
      await expect.poll(() => output, { timeout: 120_000 }).toMatch(/#key=\S+\n/);
      expect(await (await fetch(/http:[^#]+/.exec(output)[0])).text()).toContain('<html');
    } finally {
      running.kill();
      await running;
    }
  }
});
