import { limits, MEBIBYTE } from '@/server/limits';
import { oneLine, printable } from './output-text';
import type { Exit } from './supervise';
import { builtInTools } from './tools';
import type { ToolError, Transcript } from './transcript';
import type { Agent, Failure } from './types';

/** Everything known about a run once its process has gone. */
export interface FinishedRun {
  agent: Agent;
  exit: Exit;
  transcript: Transcript;
  stderrTail: string;
}

/** A run succeeds only with exit code 0, the tool's own word for it, and an answer. */
export function failureOf(run: FinishedRun): Failure | null {
  const { agent, exit, transcript } = run;
  const { verdict, hopeless, answer } = transcript;

  if (hopeless) return explain(agent, hopeless);
  if (exit.ending !== 'exited') return stopFailure(run, exit.ending);
  if (verdict !== 'success' || exit.exitCode !== 0) return explain(agent, errorOf(run));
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

function labelOf({ tool, name }: Agent): string {
  return tool === 'command' ? `The command for ${name}` : builtInTools[tool].label;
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

function emptyAnswer(agent: Agent): Failure {
  return {
    kind: 'emptyAnswer',
    message: `${labelOf(agent)} finished without an answer.`,
    fix: 'Try again. If it happens again, choose another model or agent.',
  };
}

/** Gemini CLI exits with the HTTP status modulo 256, and with 41 when it has no credentials. */
const GEMINI_EXIT_STATUSES: Record<number, number> = { 41: 401, 145: 401, 173: 429 };

function errorOf({ agent, exit, transcript, stderrTail }: FinishedRun): ToolError {
  const { verdict, answer } = transcript;
  const reported = verdict === 'success' ? null : verdict;
  const implied = agent.tool === 'gemini' ? GEMINI_EXIT_STATUSES[exit.exitCode ?? 0] : null;
  const status = reported?.status ?? implied;
  if (reported?.message) return { message: reported.message, status };

  // In plain text, some tools print their error where the answer would be.
  const printed = tellingLines(stderrTail) || (verdict === 'success' ? tellingLines(answer) : '');
  const how = exit.cause ? `was ended by ${exit.cause}` : `exited with code ${exit.exitCode}`;
  const when = verdict === 'success' ? '' : ' before it had finished';
  return {
    message: `It ${how}${when}${printed ? `: ${printed}` : ' and gave no reason.'}`,
    status,
  };
}

/** Stack frames, and the advice that tools also print on runs that go well. */
const NOISE = /^(\s+at |warning:|- To |Ripgrep is not|YOLO mode)/i;

/** The lines that name an error, which help text or a stack trace may follow; else the last ones. */
function tellingLines(output: string): string {
  const lines = printable(output.slice(-32_000))
    .split('\n')
    .filter((line) => line.trim() && !NOISE.test(line));
  const errors = lines.filter((line) =>
    /^(\w*error\b|fatal\b|unknown (argument|option))/i.test(line),
  );
  return (errors.length > 0 ? errors : lines).slice(-3).join(' ');
}

const NOT_LOGGED_IN =
  /not (logged|signed) in|\bunauthori[sz]ed|authentication (required|failed)|invalid api key|api key not valid|run \/login|missing environment variable: \S*_key|(log|sign) ?in again/i;
const RATE_LIMITED =
  /rate.?limit|usage limit|too many requests|quota (exceeded|increase)|exceeded your (current )?quota/i;
const UNKNOWN_MODEL =
  /(unknown|invalid|unsupported) model|model\b.{0,80}(not found|not supported|not exist)|cannot use this model/i;
const BAD_FLAG = /(unknown|unexpected|unrecognized) (option|argument)/i;
const EMPTY_REPLY = /returned an empty response/i;

function explain(agent: Agent, { message, status }: ToolError): Failure {
  const label = labelOf(agent);
  const detail = oneLine(message, 600);

  if (status === 401 || NOT_LOGGED_IN.test(detail)) return notLoggedIn(agent, detail);
  if (status === 429 || RATE_LIMITED.test(detail)) {
    return {
      kind: 'rateLimited',
      message: `${label} has reached a rate or usage limit. ${detail}`,
      fix: 'Wait until the limit resets and try again, or use another agent.',
    };
  }
  if (EMPTY_REPLY.test(detail)) return emptyAnswer(agent);
  if (UNKNOWN_MODEL.test(detail)) {
    return {
      kind: 'failed',
      message: `${label} cannot use ${agent.model ? `the model ${agent.model}` : 'its model'}. ${detail}`,
      fix: 'Choose another model.',
    };
  }
  if (BAD_FLAG.test(detail)) {
    return {
      kind: 'failed',
      message: `${label} does not accept its arguments. ${detail}`,
      fix: `Update \`${agent.argv[0]}\`, or correct the saved command.`,
    };
  }
  return {
    kind: 'failed',
    message: `${label} failed. ${detail}`,
    fix: `Try again. If it fails again, check that \`${agent.argv[0]}\` works in a terminal.`,
  };
}

function notLoggedIn(agent: Agent, detail: string): Failure {
  const message = `${labelOf(agent)} is not logged in.`;
  if (agent.tool === 'command') {
    return {
      kind: 'notLoggedIn',
      message: `${message} ${detail}`,
      fix: 'Log in to it in a terminal, then try again.',
    };
  }
  const { loginCommand } = builtInTools[agent.tool];
  return {
    kind: 'notLoggedIn',
    message,
    fix: `Run \`${loginCommand}\` and sign in, or correct its API key.`,
  };
}
