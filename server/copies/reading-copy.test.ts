import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { neverStarted } from '@/server/agents/run-agent';
import type { Agent } from '@/server/agents/types';
import { tempFolder, tempProject, writeFiles } from '@/server/testing/folders';
import { jobsBench } from '@/server/testing/jobs';
import { copyOf } from './layout';
import { inCopy } from './agent-in-copy';
import { prepareCopy } from './prepare';
import { readingInCopy } from './reading-copy';

const reading = { signal: new AbortController().signal, onProgress() {} };
const said = (answer: string) => ({ ...neverStarted(null), answer, messages: [answer] });

function setUp() {
  const project = tempProject({ 'src/a.ts': 'a', 'node_modules/big/index.js': 'big' });
  const copies = () =>
    readdirSync(project.copiesFolder).filter((name) => name.startsWith('reading'));
  return { project, copies, agent: { workdir: project.root, argv: ['agent'] } as Agent };
}

test('a reader has the files but no installed packages, and its paths become the project’s', async () => {
  const { project, agent, copies } = setUp();

  const result = await readingInCopy(project, agent, reading, async ({ workdir }) => {
    expect(existsSync(path.join(workdir, 'src/a.ts'))).toBe(true);
    expect(existsSync(path.join(workdir, 'node_modules'))).toBe(false);
    return said(`See ${workdir}/src/a.ts:1`);
  });

  expect(result).toMatchObject(said(`See ${project.root}/src/a.ts:1`));
  expect(copies()).toEqual([]);
});

test('a run removes the copy of one that died, and not that of one at work', async () => {
  const { project, agent, copies } = setUp();
  mkdirSync(path.join(project.copiesFolder, 'reading.died', 'tree'), { recursive: true });

  await readingInCopy(project, agent, reading, async ({ workdir }) => {
    await readingInCopy(project, agent, reading, async () => said(''));
    expect(copies()).toHaveLength(1);
    expect(existsSync(path.join(workdir, 'src/a.ts'))).toBe(true);
    return said('');
  });
});

test('a reviewer of work reads a copy of the implementer’s copy', async () => {
  const { project, agent } = setUp();
  const built = await prepareCopy(project, await copyOf(project, project.root), {
    ...reading,
    excludes: [],
  });
  mkdirSync(path.join(built.tree, 'added'));

  const { answer } = await readingInCopy(
    project,
    inCopy(agent, built),
    reading,
    async ({ workdir }) => {
      expect(workdir).not.toBe(built.tree);
      expect(existsSync(path.join(workdir, 'added'))).toBe(true);
      return said(workdir);
    },
  );

  expect(answer).toBe(built.tree);
});

test('a reader gets nothing that it would run, or should not send', async () => {
  const { project, agent } = setUp();
  const left = [
    '.env',
    'src/.env.local',
    'dump/a.sql',
    'src/.OpenCode/plugin/p.js',
    'opencode.json',
  ];
  const kept = ['.env.example', 'dump/tracked.sql', 'credentials/login.ts'];
  writeFiles(project.root, Object.fromEntries([...left, ...kept].map((file) => [file, 'x'])));
  writeFiles(project.root, { '.gitignore': 'dump\n' });
  await execa('git', ['init'], { cwd: project.root });
  await execa('git', ['add', '-f', 'dump/tracked.sql'], { cwd: project.root });
  const outside = tempFolder({ private: 'x' });
  const links = {
    'AGENTS.md': path.join(outside, 'private'),
    shared: outside,
    program: process.execPath,
    'to-secret': path.join(project.root, '.env'),
  };
  for (const [name, target] of Object.entries({ ...links, inner: 'src/a.ts' }))
    symlinkSync(target, path.join(project.root, name));

  await readingInCopy(project, agent, reading, async ({ workdir }) => {
    const all = [...left, ...Object.keys(links), ...kept, 'inner'];
    expect(all.filter((file) => existsSync(path.join(workdir, file)))).toEqual([...kept, 'inner']);
    return said('');
  });
});

test('an agent that is installed in the project is still found', async () => {
  const { project, agent } = setUp();
  const bin = path.join(project.root, 'node_modules', '.bin');
  vi.stubEnv('PATH', bin + path.delimiter + process.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const argv = ['node_modules/.bin/agent', 'acp'];

  await readingInCopy(project, { ...agent, argv }, reading, async (placed) => {
    expect(placed.env.PATH ?? process.env.PATH).toContain(bin);
    expect(placed.argv).toEqual([path.join(bin, 'agent'), 'acp']);
    return said('');
  });
});

test('no text of a failed run names the copy', async () => {
  const { project, agent } = setUp();

  const result = await readingInCopy(project, agent, reading, async ({ workdir }) => ({
    ...neverStarted({ kind: 'failed', message: workdir, fix: workdir }),
    withoutSight: workdir,
    notices: [workdir],
  }));

  expect(JSON.stringify(result)).not.toContain(project.copiesFolder);
});

test('a copy that cannot be made fails the run with its own fix', async () => {
  const bench = await jobsBench();
  const workdir = path.dirname(bench.project.copiesFolder);

  const jobId = await bench.run({ ...bench.agent({}), tool: 'acp', onlyReads: true, workdir });

  await bench.until(jobId, { state: 'failed' });
  expect(JSON.stringify(await bench.view(jobId))).toContain('keep DLG_CONFIG outside it');
});
