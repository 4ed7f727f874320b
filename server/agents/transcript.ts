import { MEBIBYTE } from '@/server/limits';
import { onlyKeepsLog } from './log-commands';
import { oneLine, printablePieces } from './output-text';
import { Sight } from './sight';
import { joinMessages, Speech } from './speech';
import type { RunRequest, Usage } from './types';

/** What went wrong, in the tool's own words, with the HTTP status if the tool gave one. */
export interface ToolError {
  message: string;
  status?: number | null;
  /** When a limit ends, in milliseconds since 1970, if the tool named a wait. */
  endsAt?: number;
  /** What to do, where the reader knows the cause. */
  fix?: string;
}

/** The tool's closing word on a run. */
export type Verdict = 'success' | ToolError;

export interface TranscriptListener extends Pick<RunRequest, 'onProgress' | 'onUsage'> {
  /** The tool is retrying something that will not come right by itself. */
  onHopeless: () => void;
}

const NOTHING_REPORTED: Usage = {
  inputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  outputTokens: null,
  reasoningTokens: null,
  costUsd: null,
  turns: null,
  toolCalls: null,
  models: [],
  partial: false,
};

/** Left alone, the tools retry a 401 or a 429 for minutes. The first tries may refresh a login. */
const RETRIES_ALLOWED = 3;

/** Long enough for a limit per minute to pass. */
const LIMIT_PATIENCE_MS = 90_000;

const MAX_PROGRESS_LENGTH = 4 * MEBIBYTE;
const MAX_DENIALS = 100;
const MAX_SESSION_ID_LENGTH = 200;

/** What a run has said so far, in terms common to all tools. Each adapter's reader fills one in. */
export class Transcript {
  verdict: Verdict | null = null;
  usage: Usage | null = null;
  sessionId = '';
  toolCalls = 0;
  /** The errors being retried since the model last said or did anything. */
  retries: ToolError[] = [];
  /** The error for which the run should be given up. */
  hopeless: ToolError | null = null;
  readonly denials: string[] = [];
  readonly notices: string[] = [];
  /** The files that its editing tools named. What a shell command writes is not known. */
  readonly edited = new Set<string>();
  readonly sight = new Sight();
  /** The answer came in a shape that the adapter did not expect, so it may be the tool's notice. */
  wasReadAsText = false;
  /** Output that held no answer, kept for the person to read. */
  unread = '';

  private readonly speech = new Speech();
  private readonly refused = new Set<string>();
  private limitedSince = 0;
  private progressLength = 0;
  private atLineStart = true;
  private isThinking = false;

  constructor(private readonly listener: TranscriptListener) {}

  get messages(): string[] {
    return this.speech.messages;
  }

  get answer(): string {
    return joinMessages(this.messages);
  }

  /** Takes the agent's own words, which may be any piece of a sentence. */
  say(text: string): void {
    this.retries = [];
    this.speech.add(text);
    this.show(text);
  }

  /** What is said next is a new message. */
  endMessage(): void {
    this.speech.endMessage();
    this.endLine();
  }

  /** Takes back the last pieces of the open message, which the tool has given up or sends again. */
  retract(pieces: string): void {
    this.speech.retract(pieces.length);
  }

  /** Takes the text of a closing event, which mostly repeats what has been said. */
  conclude(text: string): void {
    if (this.speech.includes(text)) return;
    this.endMessage();
    this.say(text);
  }

  readAsText(messages: string[]): void {
    for (const message of messages) {
      this.endMessage();
      this.say(message);
    }
    this.wasReadAsText = true;
    this.verdict ??= 'success';
  }

  /** Shows a line of our own. */
  note(text: string): void {
    this.endLine();
    this.show(`${oneLine(text)}\n`);
  }

  /** Shows a line of our own once, and keeps it with the run. */
  notify(text: string): void {
    if (this.notices.includes(text)) return;
    this.notices.push(text);
    this.note(text);
  }

  /** Says so once for each stretch of thought. The thoughts are no part of the answer. */
  think(): void {
    if (!this.isThinking) this.note('Thinking…');
    this.isThinking = true;
  }

  useTool(description: string): void {
    this.retries = [];
    this.toolCalls += 1;
    this.note(`→ ${description}`);
  }

  /** For a call of one of its editing tools. */
  edit(input: Record<string, unknown>): void {
    const file = input.file_path ?? input.notebook_path ?? input.path;
    if (typeof file === 'string') this.edited.add(file);
  }

  deny(description: string): void {
    const line = oneLine(description);
    if (this.refused.has(line) || this.denials.length >= MAX_DENIALS) return;
    this.refused.add(line);
    if (!onlyKeepsLog(description)) this.denials.push(line);
    this.note(`Refused: ${line}`);
  }

  /** `waitMs` is how long the tool says that it will wait first. */
  retry(error: ToolError, waitMs = 0): void {
    this.note(`Retrying: ${error.message}`);
    const now = performance.now();
    if (!this.retries.some(({ status }) => status === 429)) this.limitedSince = now;
    this.retries = [...this.retries, error].slice(-RETRIES_ALLOWED);

    const alike = this.retries.filter(({ status }) => status === error.status);
    const persists = alike.length === RETRIES_ALLOWED;
    const limitedForMs = waitMs + (persists ? now - this.limitedSince : 0);
    if (
      error.status === 429 ? limitedForMs > LIMIT_PATIENCE_MS : error.status === 401 && persists
    ) {
      this.hopeless =
        waitMs > LIMIT_PATIENCE_MS ? { ...error, endsAt: Date.now() + waitMs } : error;
      this.listener.onHopeless();
    }
  }

  /** Replaces the running total. What is left out counts as not reported. */
  reportUsage(usage: Partial<Usage>): void {
    this.usage = {
      ...NOTHING_REPORTED,
      ...usage,
      models: usage.models?.toSorted() ?? [],
      ...(this.sessionId && { sessionId: this.sessionId.slice(0, MAX_SESSION_ID_LENGTH) }),
    };
    this.listener.onUsage(this.usage);
  }

  private endLine(): void {
    if (!this.atLineStart) this.show('\n');
  }

  private readonly show = printablePieces((text) => {
    if (this.progressLength > MAX_PROGRESS_LENGTH) return;
    this.progressLength += text.length;
    this.isThinking = false;
    this.atLineStart = text.endsWith('\n');

    const isLast = this.progressLength > MAX_PROGRESS_LENGTH;
    this.listener.onProgress(isLast ? '\nFurther progress is too long to show.\n' : text);
  });
}
