import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { layerFileOf } from '@/server/config/layer-file';
import { fencedJson, SAMPLE_FILES, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent, type ScriptRule } from '@/server/testing/scripted-agent';
import type { Sandbox } from '../support/sandbox';
import type { TestServer } from '../support/server';

/** A scripted primary, and a scripted reviewer named `plain` that reports no usage. */
export function setUpAgents(sandbox: Sandbox, rules: ScriptRule[], reviews: ScriptRule[] = []) {
  const folder = path.join(sandbox.folder, 'agents');
  const primary = scriptedAgent(folder, 'claude', rules);
  const { command } = scriptedAgent(folder, 'plain', reviews);

  const settings = {
    primary_name: 'claude',
    primary_command: primary.command,
    secondary_names: ['plain'],
    secondary_commands: { plain: command },
    runner_confirmed: [command],
  };
  const file = layerFileOf(sandbox.project, 'project').path;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(settings));

  sandbox.commit(SAMPLE_FILES);
  return primary;
}

export function createProblem(server: TestServer) {
  return server.person.problems.create.mutate(SAMPLE_PROBLEM);
}

export async function finished(server: TestServer, started: Promise<{ jobId: string }>) {
  return server.person.jobs.wait.query(await started);
}

export async function pasteRound({ person }: TestServer, problemId: number, changes = {}) {
  const text = fencedJson(sampleAnalysis(changes));
  await person.primary.copyPrompt.mutate({ problemId, stage: 'analyse' });
  await person.primary.pasteAnswer.mutate({ problemId, stage: 'analyse', text });
}

export async function selectAndApprove({ person }: TestServer, problemId: number) {
  const { alternativeId } = await person.alternatives.add.mutate({ problemId, title: 'An outbox' });
  await person.decisions.select.mutate({ problemId, alternativeId, rationale: 'It is simple.' });

  const { digest } = await person.decisions.previewApproval.query({ problemId });
  await person.decisions.approve.mutate({ problemId, digest });
}

export function signInAt(page: Page, server: TestServer, address: string) {
  return page.goto(`${server.url}${address}#key=${server.key}`);
}
