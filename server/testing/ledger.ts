import { onTestFinished } from 'vitest';
import type { Project } from '@/server/config/project';
import { openLedger, type Ledger } from '@/server/ledger';
import { createCallerFactory } from '@/server/trpc/procedures';
import { appRouter } from '@/server/trpc/router';
import { tempFolder, tempProject } from './folders';
import { fencedJson, SAMPLE_FILES, SAMPLE_PROBLEM, sampleAnalysis } from './samples';
import { scriptedAgent, type ScriptedAgent, type ScriptRule } from './scripted-agent';
import { writeSettings } from './settings';

export const createCaller = createCallerFactory(appRouter);

export type Api = ReturnType<typeof createCaller>;

export interface TestLedger extends Ledger {
  /** The router, called with the person's authority. */
  person: Api;
  /** The router, called without a key. */
  agent: Api;
}

/** A real ledger on the sample project, closed when the test ends. */
export async function testLedger(
  settings: object = {},
  project: Project = tempProject(SAMPLE_FILES),
): Promise<TestLedger> {
  writeSettings(project, 'project', settings);
  const ledger = await openLedger(project);
  onTestFinished(() => ledger.close());

  return {
    ...ledger,
    person: createCaller({
      ledger,
      origin: { actor: 'user', authority: 'person', channel: 'api', key: 'test' },
    }),
    agent: createCaller({ ledger, origin: { actor: 'agent', authority: 'agent', channel: 'api' } }),
  };
}

/** Scripted agents, and the settings that make them the primary and the approved runners. */
export function scriptedTeam<Name extends string = never>(
  primaryRules: ScriptRule[],
  reviewerRules = {} as Record<Name, ScriptRule[]>,
): { primary: ScriptedAgent; reviewers: Record<Name, ScriptedAgent>; settings: object } {
  const primary = scriptedAgent(tempFolder(), 'claude', primaryRules);
  const runners = Object.entries<ScriptRule[]>(reviewerRules).map(
    ([name, rules]) => [name, scriptedAgent(tempFolder(), 'claude', rules)] as const,
  );

  return {
    primary,
    reviewers: Object.fromEntries(runners) as Record<Name, ScriptedAgent>,
    settings: {
      primary_name: 'claude',
      primary_command: primary.command,
      implement_command: primary.command,
      secondary_names: runners.map(([name]) => name),
      secondary_commands: Object.fromEntries(runners.map(([name, { command }]) => [name, command])),
      runner_confirmed: runners.map(([, { command }]) => command),
    },
  };
}

/** One round by copy and paste, which needs no process. */
export async function pasteAnalysis(
  person: Api,
  problemId: number,
  changes: object = {},
): Promise<void> {
  await person.primary.copyPrompt({ problemId, stage: 'analyse' });
  const text = fencedJson(sampleAnalysis(changes));
  const outcome = await person.primary.pasteAnswer({ problemId, stage: 'analyse', text });
  if (!outcome.ok) throw new Error(outcome.cause);
}

/** The sample problem after its first analysis. */
export async function analysedProblem(person: Api, changes: object = {}): Promise<number> {
  const { problemId } = await person.problems.create(SAMPLE_PROBLEM);
  await pasteAnalysis(person, problemId, changes);
  return problemId;
}

/** Approves whatever is selected, as someone who has just read the brief. */
export async function approveShown(
  person: Api,
  problemId: number,
): Promise<{ approvalId: number; digest: string }> {
  const { digest } = await person.decisions.previewApproval({ problemId });
  return person.decisions.approve({ problemId, digest });
}
