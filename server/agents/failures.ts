import { limits, MEBIBYTE } from '@/server/limits';
import { oneLine } from './output-text';
import type { Exit } from './supervise';
import {
  emptyAnswer,
  errorOf,
  explain,
  labelOf,
  limitNoticeIn,
  noticeIn,
  type FinishedRun,
} from './tool-errors';
import type { Agent, Failure } from './types';

/** A run succeeds only with exit code 0, the tool's own word for it, and an answer. */
export function failureOf(run: FinishedRun): Failure | null {
  const { agent, exit, transcript } = run;
  const { verdict, hopeless, answer } = transcript;

  if (hopeless) return explain(agent, hopeless);
  if (exit.ending !== 'exited') return stopFailure(run, exit.ending);
  if (verdict !== 'success' || exit.exitCode !== 0) return explain(agent, errorOf(run));

  const notice = transcript.wasReadAsText && noticeIn(answer, run.stderrTail);
  if (notice) return explain(agent, { message: notice, limitNotice: limitNoticeIn(run) });
  return answer.trim() ? null : emptyAnswer(agent);
}

export function promptTooLong(agent: Agent, length: number, limit: number): Failure {
  const [actual, allowed] = [length, limit].map((size) => size.toLocaleString('en'));
  return {
    kind: 'failed',
    message: `The prompt has ${actual} characters, and ${labelOf(agent)} accepts at most ${allowed}.`,
    fix: 'Shorten the problem, its notes or the replies, or use another agent.',
  };
}

export function describeDuration(milliseconds: number): string {
  const [unit, size] = milliseconds < 60_000 ? ['second', 1000] : ['minute', 60_000];
  return (milliseconds / size).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' });
}

function stopFailure(run: FinishedRun, ending: Exclude<Exit['ending'], 'exited'>): Failure {
  const { agent, exit, transcript } = run;
  const label = labelOf(agent);
  const program = `\`${agent.argv[0]}\``;

  switch (ending) {
    case 'aborted':
      return {
        kind: 'cancelled',
        message: 'The run was cancelled.',
        fix: 'Start it again when you are ready.',
      };
    case 'timedOut': {
      const retry = transcript.retries.at(-1);
      if (retry?.status === 429) return explain(agent, retry);

      const cause = retry ? ` It was still retrying: ${oneLine(retry.message)}` : '';
      return {
        kind: 'timedOut',
        message: `${label} did not finish within ${describeDuration(agent.timeoutMs)}.${cause}`,
        fix: retry
          ? 'Check your connection, then try again.'
          : 'Raise its time limit, or split the problem into smaller ones.',
      };
    }
    case 'tooMuchOutput':
      return {
        kind: 'tooMuchOutput',
        message: `${label} was stopped after printing more than ${limits.agentStreamBytes / MEBIBYTE} MiB.`,
        fix: 'Check that its command prints one answer and then exits.',
      };
    case 'missingWorkdir':
      return {
        kind: 'failed',
        message: `The working directory ${agent.workdir} does not exist.`,
        fix: 'Restore that folder, or set another working directory.',
      };
    case 'missingProgram':
      return {
        kind: 'notInstalled',
        message: `${label} is not installed: ${program} was not found.`,
        fix: 'Install it and put it on the PATH, or choose another agent.',
      };
    case 'notStarted':
      return {
        kind: 'notInstalled',
        message: `${label} could not be started: the system would not run ${program} (${exit.cause}).`,
        fix: `Check that ${program} is a program and that you may execute it.`,
      };
  }
}
