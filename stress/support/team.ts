import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { layerFileOf } from '@/server/config/layer-file';
import {
  scriptedAgent,
  type ScriptedAgent,
  type ScriptRule,
} from '@/server/testing/scripted-agent';
import type { Trial } from './trial';

interface Run {
  agent: string;
  stage: string;
  round: number | null;
  failure: string | null;
  endedAt: string | null;
  /** Whether the primary's stored answer has been used. Null if there is none. */
  used: 0 | 1 | null;
}

/** Scripted agents, each of which keeps its own count of how often it was paid. `claude` is the primary. */
export class Team {
  readonly #agents: [string, ScriptedAgent][];

  /** `byHand` names the reviewers whose replies are pasted. */
  constructor(
    private readonly trial: Trial,
    scripts: Record<string, ScriptRule[]>,
    byHand: string[] = [],
  ) {
    const { folder, project } = trial.sandbox;
    this.#agents = Object.entries(scripts).map(([name, rules]) => [
      name,
      scriptedAgent(path.join(folder, 'agents'), name, rules),
    ]);
    const { claude, ...runners } = Object.fromEntries(
      this.#agents.map(([name, { command }]) => [name, command]),
    );

    const file = layerFileOf(project, 'project').path;
    const settings = {
      ...(claude && { primary_name: 'claude', primary_command: claude, implement_command: claude }),
      secondary_names: [...Object.keys(runners), ...byHand],
      secondary_commands: runners,
      runner_confirmed: Object.values(runners),
    };
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(settings));
  }

  runs(): Run[] {
    return this.trial.rows('SELECT Run.*, used FROM Run LEFT JOIN Output ON runUid = Run.uid');
  }

  /** Where the latest run of anyone was started. */
  lastFolder(): string {
    return this.#agents.flatMap(([, agent]) => agent.calls()).at(-1)?.cwd ?? '';
  }

  faults(): string[] {
    const starts = this.#agents.map(([name, agent]) => [name, agent.calls().length] as const);
    return faultsOfRuns(this.runs(), Object.fromEntries(starts));
  }
}

/** Every start of an agent must be on record and have ended, and no debate's step may succeed twice. */
export function faultsOfRuns(runs: Run[], starts: Record<string, number>): string[] {
  const stepOf = ({ agent, stage, round }: Run): string => `${agent}, ${stage}, round ${round}`;
  const answered = runs.filter(({ failure, endedAt }) => endedAt && failure === null);
  const lost = answered.filter(({ stage, used }) => stage === 'analyse' && used === null);
  // An answer that a kill left unused waits for the person, who may rather ask again.
  const done = answered
    .filter(({ stage, used }) => stage !== 'implement' && used !== 0)
    .map(stepOf);

  return [
    ...lost.map((run) => `${stepOf(run)}: its answer is lost.`),
    ...done.filter((step, at) => done.indexOf(step) < at).map((step) => `${step}: paid for twice.`),
    ...runs.filter(({ endedAt }) => !endedAt).map((run) => `${stepOf(run)}: never ended.`),
    ...Object.entries(starts).flatMap(([name, count]) => {
      const { length } = runs.filter(({ agent }) => agent === name);
      return count > length ? `${name} was started ${count} times, with ${length} on record.` : [];
    }),
  ];
}
