import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { neverStarted } from '@/server/agents/run-agent';
import type { Agent } from '@/server/agents/types';
import { tempProject } from '@/server/testing/folders';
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
  return { project, copies, agent: { workdir: project.root } as Agent };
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
