import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Operation, Prepared } from '../operations/operation';
import { anyRuns, until, type Ending } from './child';
import type { Trial } from './trial';

export const OUTSIDE = 'outside it';

const TRACER = pathToFileURL(path.join(import.meta.dirname, 'tracer.mjs')).href;

export interface Step {
  /** The same in every run of the operation. */
  name: string;
  atMs: number;
  label: string;
  phase: string;
}

/** Runs the operation's command, and gives the steps that it took until it ended or was killed. */
export async function traced(
  trial: Trial,
  { phases, end }: Operation,
  { command, input, isOver }: Prepared,
  kill?: { killAt: string; delayMs: number },
): Promise<Ending & { steps: Step[] }> {
  const { folder, cli } = trial.sandbox;
  const traceFile = path.join(trial.scratch, 'trace');
  const linesOf = (file: string): string[] => readFileSync(file, 'utf8').split('\n').slice(0, -1);
  writeFileSync(`${traceFile}.pids`, '');

  const env = { STRESS_TRACE: JSON.stringify({ traceFile, folder, ...kill }) };
  const victim = trial.startNode(['--import', TRACER, cli, ...command], { env });
  if (isOver) {
    await victim.nextLine();
    await until('it has done its work', () => !victim.isRunning || isOver());
    await victim.kill('SIGTERM');
  }
  const ending = await victim.finish(input);
  await until('what it started has ended', () => !anyRuns(linesOf(`${traceFile}.pids`)));

  const ahead: [string, RegExp][] = [...Object.entries(phases), [OUTSIDE, end]];
  let phase = OUTSIDE;
  const steps = linesOf(traceFile).map((line) => {
    const step = JSON.parse(line) as Omit<Step, 'phase'>;
    if (ahead[0]?.[1].test(step.label)) phase = ahead.shift()?.[0] ?? OUTSIDE;
    return { ...step, phase };
  });
  return { ...ending, steps };
}
