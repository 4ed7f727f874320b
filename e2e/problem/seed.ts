import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { layerFileOf } from '@/server/config/layer-file';
import { fencedJson, SAMPLE_FILES, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import type { Sandbox } from '../support/sandbox';
import type { TestServer } from '../support/server';

/** The sample project with these settings. */
export function seedProject(sandbox: Sandbox, settings: object) {
  const file = layerFileOf(sandbox.project, 'project').path;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(settings));
  sandbox.commit(SAMPLE_FILES);
}

/** That, with the sample problem as #1. */
export async function seedProblem(sandbox: Sandbox, server: TestServer, settings: object = {}) {
  seedProject(sandbox, settings);
  await server.person.problems.create.mutate(SAMPLE_PROBLEM);
}

export async function pasteAnalysis(server: TestServer, changes: object = {}) {
  const turn = { problemId: 1, stage: 'analyse' } as const;
  await server.person.primary.copyPrompt.mutate(turn);
  await server.person.primary.pasteAnswer.mutate({
    ...turn,
    text: fencedJson(sampleAnalysis(changes)),
  });
}

export async function openProblem(page: Page, server: TestServer, tab = 'overview') {
  await page.goto(`${server.url}/problems/1?tab=${tab}#key=${server.key}`);

  return {
    nextStep: page.getByRole('region', { name: 'Next step' }),
    dialog: page.getByRole('dialog'),
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    menuItem: (name: string) => page.getByRole('menuitem', { name }),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
  };
}
