import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { fencedJson, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { CHECKOUT, commandsIn, readPage } from './support/manual';
import { runAsReader, SCENES } from './support/manual-scenes';
import type { Sandbox } from './support/sandbox';
import { expect, test } from './support/product-test';

/** These install something, or need another program's real CLI. docs-references.test.ts parses them. */
const NOT_RUN = /^npm |^dlg agent install | mcp add /;

function putOnPath(sandbox: Sandbox, program: string) {
  symlinkSync(which.sync(program), path.join(sandbox.bin, program));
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

test.for(Object.keys(SCENES))('the commands of %s run in order', async (page, { sandbox }) => {
  const examples = Object.entries((await SCENES[page](sandbox)) || {});
  const commands = commandsIn(readPage(page))
    .filter((command) => !NOT_RUN.test(command))
    .map((command) => examples.reduce((line, [shown, real]) => line.replace(shown, real), command));

  expect(commands).not.toEqual([]);
  await runAsReader(sandbox, ...commands);
});

test('the REST example runs as printed', async ({ sandbox, server }) => {
  putOnPath(sandbox, 'curl');
  await runAsReader(sandbox, ...commandsIn(readPage('docs/api.md')));

  expect(await server.person.problems.get.query({ problemId: 1 })).toBeDefined();
});

test('the README’s npm commands exist, and those that serve do so', async ({ sandbox }) => {
  putOnPath(sandbox, 'npm');
  mkdirSync(path.join(sandbox.home, 'code', 'shop'), { recursive: true });
  sandbox.env.npm_config_update_notifier = 'false';
  const { scripts } = JSON.parse(readPage('package.json'));

  const commands = commandsIn(readPage('README.md')).filter((command) =>
    /^npm (start|test|run)/.test(command),
  );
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
