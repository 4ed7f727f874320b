/**
 * A built-in tool's name; `acp` for another agent that speaks the Agent Client Protocol; or
 * `command` for any program that answers a prompt on stdin.
 */
export type Tool = string;

/** Everything needed to start one agent. A job resolves it once and keeps it. */
export interface Agent {
  /** The author recorded for its output: the primary's or the reviewer's name. */
  name: string;
  tool: Tool;
  /** The approved command, followed by the chosen model's arguments. */
  argv: string[];
  /** The chosen preset or model id; null for the tool's own default. */
  model: string | null;
  workdir: string;
  timeoutMs: number;
  onlyReads?: boolean;
  /** Variables that it gets besides this process's own. */
  env?: Record<string, string>;
  /** Set when it works in a private copy. */
  copy?: CopiedFolder;
}

export interface CopiedFolder {
  /** The original of the working directory. */
  of: string;
  /** The folder that was copied, and its copy. */
  top: string;
  tree: string;
}

/**
 * What a tool reported, in one meaning for all vendors. Null is "not reported", never zero.
 * Both cache counts are part of `inputTokens`, and `reasoningTokens` is part of `outputTokens`.
 */
export interface Usage {
  inputTokens: number | null;
  cacheReadTokens: number | null;
  cacheWriteTokens: number | null;
  outputTokens: number | null;
  reasoningTokens: number | null;
  costUsd: number | null;
  turns: number | null;
  toolCalls: number | null;
  models: string[];
  /** The run ended early, so it may have used more than it reported. */
  partial: boolean;
  /** The tool's own name for the conversation. A local fact, which no event holds. */
  sessionId?: string;
}

type FailureKind =
  | 'notInstalled'
  | 'notLoggedIn'
  | 'rateLimited'
  | 'timedOut'
  | 'cancelled'
  | 'emptyAnswer'
  | 'tooMuchOutput'
  | 'failed';

export interface Failure {
  kind: FailureKind;
  message: string;
  fix: string;
  /** When a limit ends, in milliseconds since 1970, if the tool named that. */
  endsAt?: number;
}

/** A pid alone can be reused by another program; with its start time it names one process. */
export interface ProcessIdentity {
  pid: number;
  startedAt: string;
}

export interface RunRequest {
  /** The run's uid, if it is on record. */
  uid?: string;
  prompt: string;
  signal: AbortSignal;
  /** A longer answer is shortened to this, keeping its end, and flagged as truncated. */
  maxAnswerBytes: number;
  /** Awaited before the prompt is written, so that no paid work starts unrecorded. */
  onSpawn: (process: ProcessIdentity) => Promise<void>;
  /** Readable text, to be appended to what came before. */
  onProgress: (text: string) => void;
  /** The running total, whenever the tool reports one. */
  onUsage: (usage: Usage) => void;
}

export interface RunResult {
  /** Null when the run succeeded. */
  failure: Failure | null;
  /** All that the agent said, in order. After a failure, whatever it had written by then. */
  answer: string;
  /** The same, message by message. */
  messages: string[];
  truncated: boolean;
  usage: Usage | null;
  /** Tool calls that the agent's own CLI refused, one line each. */
  denials: string[];
  /** What the person should know of it however it ends, such as who is billed. */
  notices: string[];
  /** The files that its editing tools named, as they named them. */
  editedFiles: string[];
  /** Why it never saw the code, in the tool's words, when it tried and every attempt failed. */
  withoutSight: string | null;
  exitCode: number | null;
  durationMs: number;
}
