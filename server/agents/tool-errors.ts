import { z } from 'zod';
import { limitEndIn } from './limit-end';
import { oneLine, printable, SIGNS_OF_AN_ANSWER } from './output-text';
import type { Exit } from './supervise';
import { builtInTools, descriptorOf } from './tools';
import type { ToolError, Transcript } from './transcript';
import type { Agent, Failure } from './types';

/** Everything known about a run once its process has gone. */
export interface FinishedRun {
  agent: Agent;
  exit: Exit;
  transcript: Transcript;
  stderrTail: string;
}

interface Account extends ToolError {
  /** The message may be the agent's talk about its work, so no cause is read from it. */
  isSpeech?: boolean;
  /** The message is from an error event of the tool's, where no agent or test can have put it. */
  isReported?: boolean;
  /** The line in which the tool itself says that it has met a limit. */
  limitNotice?: string;
}

/** What follows this is the output of something that the agent ran. */
const OF_A_CALL = /\b(?:tool|command)\b.{0,40}\bfailed:/i;

/** The best account of a failed run: the tool's own, or else what it printed last. */
export function errorOf(run: FinishedRun): Account {
  const { agent, exit, transcript, stderrTail } = run;
  const { verdict, answer, unread } = transcript;
  const reported = verdict === 'success' ? null : verdict;
  const implied = descriptorOf(agent.tool)?.failures?.exitStatuses?.[exit.exitCode ?? 0];
  const status = reported?.status ?? implied ?? null;
  if (reported?.message) {
    const { message, endsAt, fix } = reported;
    const isReported = !transcript.messages.includes(message) && !OF_A_CALL.test(message);
    const isSpeech = !isReported && !isNotice(message);
    return { status, endsAt, fix, isReported, isSpeech, ...(apiErrorIn(message) ?? { message }) };
  }

  // In plain text, some tools print their error where the answer would be.
  const logged = tellingLines(stderrTail);
  const spoken = !logged && verdict === 'success' ? answer.trim() : '';
  const lastLine = printable(spoken.slice(spoken.lastIndexOf('\n') + 1));
  const notice = [spoken, lastLine].find((text) => text.length <= LONGEST_NOTICE && isNotice(text));
  const printed = logged || notice || tellingLines(spoken || unread);
  const how = exit.cause ? `was ended by ${exit.cause}` : `exited with code ${exit.exitCode}`;
  const when = verdict === 'success' ? '' : ' before it had finished';
  return {
    message: `It ${how}${when}${printed ? `: ${printed}` : ' and gave no reason.'}`,
    status,
    isSpeech: Boolean(spoken) && !notice,
    limitNotice: limitNoticeIn(run),
  };
}

/**
 * Plain output mixes the tool's words with the agent's and with what its commands print. So only a
 * line in a tool's own form counts, and only as the last thing said. A plain command may wrap any tool.
 */
export function limitNoticeIn({ agent, transcript, stderrTail }: FinishedRun): string | undefined {
  const own = descriptorOf(agent.tool);
  const forms = (own ? [own] : Object.values(builtInTools)).flatMap(
    ({ failures }) => failures?.limitNotice ?? [],
  );
  const isPlain = !own || transcript.wasReadAsText;

  return [stderrTail, isPlain ? transcript.answer : transcript.unread]
    .map((output) => linesWithoutNoise(output).at(-1)?.slice(0, LONGEST_NOTICE) ?? '')
    .find((line) => forms.some((form) => form.test(line)));
}

const apiError = z.object({
  status: z.number().optional().catch(undefined),
  error: z.object({ message: z.string().min(1) }),
});

/** Codex passes on its provider's whole response as the message. */
function apiErrorIn(text: string): ToolError | null {
  try {
    const { status, error } = apiError.parse(JSON.parse(text));
    return { message: error.message, ...(status && { status }) };
  } catch {
    return null;
  }
}

/** Stack frames, and the advice that tools also print on runs that go well. */
const NOISE = /^(\s+at |warning:|- To |Ripgrep is not|YOLO mode)/i;
const ERROR_LINE = /^(\w*error\b|fatal\b|unknown (argument|option))/im;

/** The lines that name an error, which help text or a stack trace may follow; else the last ones. */
function tellingLines(output: string): string {
  const lines = linesWithoutNoise(output);
  const errors = lines.filter((line) => ERROR_LINE.test(line));
  return (errors.length > 0 ? errors : lines).slice(-3).join(' ');
}

function linesWithoutNoise(output: string): string[] {
  return printable(output.slice(-32_000))
    .split('\n')
    .filter((line) => line.trim() && !NOISE.test(line));
}

const NOT_LOGGED_IN =
  /not (logged|signed) in|\bunauthori[sz]ed|authentication (required|failed)|invalid api key|api key not valid|run \/login|missing environment variable: \S*_key|(log|sign) ?in again/i;
const RATE_LIMITED =
  /\brate.?limit(s|ed|_?error|_exceeded)?\b(?![./-]\w)|usage limit|(hit|reached) your .{0,20}limit|(\d-hour|session|weekly) limit reached|too many requests|quota (exceeded|increase)|exceeded your (current )?quota/i;
const UNKNOWN_MODEL =
  /(unknown|invalid|unsupported) model|model\b.{0,80}(not found|not supported|not exist)|cannot use this model/i;
const BAD_FLAG = /(unknown|unexpected|unrecognized) (option|argument)/i;
const TOO_OLD = /(needs|requires) a newer version|upgrade (the|your) CLI/i;
const EMPTY_REPLY = /returned an empty response/i;

const REFUSAL_TO_START = /^\W*(\S+: )?(\w*error|fatal|usage):|trust required|not (a )?trusted/i;

/** A tool opens with the cause. An agent that works on logins or limits has it inside a sentence. */
const NOTICE_OPENING =
  /^\W*((\S+: )?(api )?(error|fatal)\b ?[:\d]|\S*(RateLimit|Authentication)Error:|(you('ve|’ve| have| are)? )?((hit|reached|exceeded) your|not (logged|signed) in)|(claude (ai )?)?(rate|usage|\d-hour|session|weekly).limit (reached|exceeded)|quota exceeded|(429 )?too many requests\W*$|(401 )?unauthori[sz]ed\W*$|authentication (required|failed)|invalid api key|api key not valid|missing environment variable:|please (run \/login|(log|sign) ?in)|(unknown|invalid|unsupported|unexpected|unrecognized) (model|option|argument)|cannot use this model)/i;

function isNotice(text: string): boolean {
  return NOTICE_OPENING.test(printable(text.slice(0, LONGEST_NOTICE)));
}

const LONGEST_NOTICE = 1000;

/** Some tools exit with 0 after printing why they did nothing. Empty if the text is no such notice. */
export function noticeIn(text: string, stderrTail: string): string {
  if (SIGNS_OF_AN_ANSWER.test(text)) return '';

  const opening = printable(text.slice(0, LONGEST_NOTICE)).trim();
  if (REFUSAL_TO_START.test(opening)) return opening;
  if (text.length > LONGEST_NOTICE) return '';

  if (opening.split('\n').some(isNotice)) return opening;
  return ERROR_LINE.test(printable(stderrTail)) ? tellingLines(stderrTail) : '';
}

export const LIMIT_FIX = 'Wait until the limit resets and try again, or use another agent.';

/** Turns a tool's error into a cause and a fix. */
export function explain(agent: Agent, account: Account): Failure {
  const { message, status, isSpeech, isReported, limitNotice } = account;
  const label = labelOf(agent);
  const detail = oneLine(message, 600);
  const says = (sign: RegExp): boolean => !isSpeech && sign.test(detail);

  const refusal = descriptorOf(agent.tool)?.failures?.refusedAccount;
  if (refusal && says(refusal.sign)) {
    return {
      kind: 'notLoggedIn',
      message: `${label} does not accept this account. ${detail}`,
      fix: refusal.fix,
    };
  }
  if (status === 401 || says(NOT_LOGGED_IN)) return notLoggedIn(agent, detail);
  if (status === 429 || limitNotice || (isReported && says(RATE_LIMITED))) {
    const said = limitNotice ? oneLine(limitNotice, 600) : detail;
    const endsAt = account.endsAt ?? limitEndIn(said);
    return {
      kind: 'rateLimited',
      message: `${label} has reached a rate or usage limit${until(endsAt)}. ${said}`,
      fix: LIMIT_FIX,
      endsAt,
    };
  }
  if (says(EMPTY_REPLY)) return emptyAnswer(agent);
  if (says(TOO_OLD)) {
    return {
      kind: 'failed',
      message: `${label} is too old. ${detail}`,
      fix: `Upgrade \`${agent.argv[0]}\`, or choose another model.`,
    };
  }
  if (says(UNKNOWN_MODEL)) {
    return {
      kind: 'failed',
      message: `${label} cannot use ${agent.model ? `the model ${agent.model}` : 'its model'}. ${detail}`,
      fix: 'Choose another model.',
    };
  }
  if (says(BAD_FLAG)) {
    return {
      kind: 'failed',
      message: `${label} does not accept its arguments. ${detail}`,
      fix: `Update \`${agent.argv[0]}\`, or correct the saved command.`,
    };
  }
  return {
    kind: 'failed',
    message: `${label} failed. ${detail}`,
    fix:
      account.fix ??
      `Try again. If it fails again, check that \`${agent.argv[0]}\` works in a terminal.`,
  };
}

/** In UTC, because the message is stored, and may be read in another time zone. */
function until(endsAt = NaN): string {
  const minute = new Date(Math.ceil(endsAt / 60_000) * 60_000);
  if (Number.isNaN(minute.getTime())) return '';
  return `, until ${minute.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

function notLoggedIn(agent: Agent, detail: string): Failure {
  const message = `${labelOf(agent)} is not logged in.`;
  const login = descriptorOf(agent.tool)?.login;
  if (!login) {
    return {
      kind: 'notLoggedIn',
      message: `${message} ${detail}`,
      fix: 'Log in to it in a terminal, then try again.',
    };
  }
  return {
    kind: 'notLoggedIn',
    message,
    fix: `Run \`${login.command}\` and sign in, or correct its API key.`,
  };
}

export function emptyAnswer(agent: Agent): Failure {
  return {
    kind: 'emptyAnswer',
    message: `${labelOf(agent)} finished without an answer.`,
    fix: 'Try again. If it happens again, choose another model or agent.',
  };
}

export function labelOf({ tool, name }: Agent): string {
  return descriptorOf(tool)?.label ?? `The command for ${name}`;
}
