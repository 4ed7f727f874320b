import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { vi } from 'vitest';
import type { Project } from '@/server/config/project';
import type { JobView } from '@/server/jobs/job-views';
import { tempFolder } from './folders';
import { gitIn } from './git';
import { scriptedTeam, testLedger, type Api, type TestLedger } from './ledger';
import type { ScriptedAgent, ScriptRule } from './scripted-agent';

export const FIXED_WORKER = 'export const processOrder = (order) => outbox.add(order);\n';

/** Changes one file of the sample project, and adds another. */
export const BUILDS: ScriptRule = {
  writeFiles: { 'src/worker.js': FIXED_WORKER, 'src/outbox.js': 'export const outbox = [];\n' },
  answer: 'Added the outbox.',
};

const WRITTEN = 'written.mark';

export interface Bench extends TestLedger {
  primary: ScriptedAgent;
  settings: object;
  problemId: number;
}

/** The sample project as a git repository, with one approved problem and a scripted primary. */
export async function readyToSend(rules: ScriptRule[], more: object = {}): Promise<Bench> {
  const { primary, settings } = scriptedTeam(rules);
  const ledger = await testLedger({ ...settings, ...more });

  git(ledger.project, 'init', '--initial-branch=main');
  git(ledger.project, 'add', 'src');
  git(ledger.project, 'commit', '-m', 'Start');
  return { ...ledger, primary, settings, problemId: await approvedProblem(ledger.person) };
}

export async function approvedProblem(person: Api, title = 'Use an outbox'): Promise<number> {
  const input = {
    problem: { title: `Problem behind: ${title}` },
    decision: { title, description: 'Write a row – “once” – with the order.' },
    rationale: 'It survives a restart.',
  };
  const { digest } = await person.decisions.previewDecideNow(input);
  return (await person.decisions.decideNow({ ...input, digest })).problemId;
}

/** What a person who has just read the preview would ask for. */
export async function asShown(
  person: Api,
  ...problemIds: number[]
): Promise<{ problemIds: number[]; digest: string }> {
  return { problemIds, digest: (await person.sending.preview({ problemIds })).digest };
}

export async function sendAndWait(person: Api, ...problemIds: number[]): Promise<JobView> {
  return person.jobs.wait(await person.sending.send(await asShown(person, ...problemIds)));
}

export async function revertAndWait(
  person: Api,
  target: {
    sendingId: number;
    undo?: boolean;
    goOn?: boolean;
    paths?: string[];
    restIsMine?: boolean;
  },
): Promise<JobView> {
  const { digest } = await person.sending.previewRevert(target);
  return person.jobs.wait(await person.sending.revert({ ...target, digest }));
}

export async function applyAndWait(
  person: Api,
  target: { sendingId: number; goOn?: boolean },
): Promise<JobView> {
  const { digest } = await person.sending.previewApply(target);
  return person.jobs.wait(await person.sending.applyResult({ ...target, digest }));
}

/** Sends, and once the agent has written its files runs `meanwhile`, before the agent ends. */
export async function sendAround(
  { person, primary, problemId }: Bench,
  rule: ScriptRule,
  meanwhile: (agentsFolder: string, job: { jobId: string }) => unknown,
): Promise<JobView> {
  const go = path.join(tempFolder(), 'go');
  primary.setRules([
    { ...rule, writeFiles: { ...rule.writeFiles, [WRITTEN]: '' }, waitForFile: go },
  ]);
  const earlier = primary.calls().length;
  const job = await person.sending.send(await asShown(person, problemId));

  const mark = (): string => path.join(primary.calls()[earlier]?.cwd ?? go, WRITTEN);
  await vi.waitUntil(() => existsSync(mark()), { timeout: 30_000, interval: 10 });
  rmSync(mark());
  await meanwhile(path.dirname(mark()), job);
  writeFileSync(go, '');
  return person.jobs.wait(job);
}

export function readIn({ root }: Project, file: string): string {
  return readFileSync(path.join(root, file), 'utf8');
}

export function git({ root }: Project, ...args: string[]): string {
  return gitIn(root, ...args);
}
