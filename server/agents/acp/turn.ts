import { PassThrough, Readable, type Writable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import {
  client,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
  type AnyMessage,
  type ClientContext,
  type RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import { z } from 'zod';
import { version } from '@/package.json';
import { messageOf } from '@/server/errors';
import { lenient, text, type Conversation } from '../adapters/adapter';
import { limitEndIn } from '../limit-end';
import { LineSplitter, oneLine } from '../output-text';
import type { ToolError, Transcript, Verdict } from '../transcript';
import type { Access } from './access';
import { isGranted } from './permissions';
import { tokensSchema, toolCallSchema, Updates, updateSchema, type Quirks } from './updates';

interface TurnRequest {
  prompt: string;
  workdir: string;
  access: Access;
  /** To be chosen through the protocol, for an agent that has no flag for it. */
  model?: string;
}

/** A program that does not speak the protocol would wait for the end of its input for ever. */
const GREETING_MS = 120_000;
/** Some agents end a turn before they have sent all of it. */
const QUIET_MS = 400;
const MOST_QUIET_WAITS = 10;
const KEPT_OUTPUT_LENGTH = 4000;
const AUTH_REQUIRED = -32_000;

const greeting = z.object({ protocolVersion: z.number() });
const session = z.object({
  sessionId: z.string(),
  configOptions: z.array(z.object({ id: text, category: text, currentValue: text })).catch([]),
});
const ending = z.object({ stopReason: text, usage: lenient(tokensSchema) });
const notification = z.object({
  method: z.literal('session/update'),
  params: z.object({ sessionId: text, update: updateSchema }),
});
const question = z.object({
  toolCall: toolCallSchema,
  options: z.array(z.object({ optionId: z.string(), kind: text })),
});

const NOT_THE_PROTOCOL: ToolError = {
  message: 'It does not answer in the Agent Client Protocol.',
  fix: "Its command may lack a flag for that: see the agent's own help.",
};

const ASK_FOR_LESS =
  "Split the problem into smaller ones, or raise that limit in the agent's settings.";

const STOPS: Record<string, ToolError | undefined> = {
  max_tokens: {
    message: 'The model reached its limit of output before it had finished.',
    fix: ASK_FOR_LESS,
  },
  max_turn_requests: {
    message: 'It reached its limit of requests before it had finished.',
    fix: ASK_FOR_LESS,
  },
  refusal: {
    message: 'The model refused to go on.',
    fix: 'Reword the problem, or use another model.',
  },
};

/** One prompt in a new session. It lends the agent no files and no terminal: that uses its own. */
export class Turn implements Conversation {
  private readonly updates: Updates;
  private readonly output = new PassThrough();
  private readonly log = new LineSplitter((line) => this.readLog(line));
  private isGreeted = false;
  private isCancelled = false;
  private hasResult = false;
  private firstOutput = '';
  private updateCount = 0;
  /** Whose updates are read: from the prompt until the output ends. */
  private heardSession: string | null = null;
  private prompted: { agent: ClientContext; sessionId: string } | null = null;

  constructor(
    private readonly transcript: Transcript,
    private readonly request: TurnRequest,
    private readonly quirks: Quirks,
  ) {
    this.updates = new Updates(transcript, quirks);
  }

  stdout(piece: string): void {
    if (this.firstOutput.length < KEPT_OUTPUT_LENGTH) this.firstOutput += piece;
    if (this.output.writable) this.output.write(piece);
  }

  stderr(piece: string): void {
    this.log.write(piece);
  }

  end(): void {
    this.output.end();
  }

  async hold(stdin: Writable): Promise<void> {
    // A process that has gone is judged by its exit, and not by a write that failed.
    const input = new WritableStream<Uint8Array>({ write: (bytes) => void stdin.write(bytes) });
    const output = Readable.toWeb(this.output) as ReadableStream<Uint8Array>;
    const { readable, writable } = ndJsonStream(input, output);
    const stream = { writable, readable: readable.pipeThrough(this.takingUpdates()) };

    try {
      await client({ name: 'dlg' })
        .onRequest('session/request_permission', question, ({ params }) => this.answer(params))
        .connectWith(stream, async (agent) => {
          await this.converse(agent).then(
            (verdict) => void (this.transcript.verdict = verdict),
            (error: unknown) => this.fail(error),
          );
          this.prompted = null;
          await this.untilQuiet();
        });
    } catch (error) {
      if (!this.transcript.verdict) this.fail(error);
    } finally {
      this.prompted = null;
      this.updates.close({ hasResult: this.hasResult });
    }
  }

  cancel(): boolean {
    this.isCancelled = true;
    if (!this.prompted) return false;

    const { agent, sessionId } = this.prompted;
    agent.notify('session/cancel', { sessionId }).catch(() => undefined);
    return true;
  }

  private fail(error: unknown): void {
    if (error instanceof RequestError) this.transcript.verdict = toolError(error, this.quirks);
    else if (error instanceof z.ZodError) this.transcript.verdict = NOT_THE_PROTOCOL;
    else if (!this.output.writableEnded) this.transcript.verdict = { message: messageOf(error) };
    else if (!this.isGreeted) this.transcript.unread = this.firstOutput.trim();
  }

  private async untilQuiet(): Promise<void> {
    for (let waits = 0; waits < MOST_QUIET_WAITS && this.heardSession !== null; waits++) {
      const before = this.updateCount;
      await delay(QUIET_MS);
      // What is already in the pipe is read, even if a busy loop made the timer late.
      await nextTurn();
      if (this.updateCount === before) return;
    }
  }

  /** The SDK drops an update that lacks a field or is of a later kind, and complains on our stderr. */
  private takingUpdates(): TransformStream<AnyMessage, AnyMessage> {
    return new TransformStream({
      transform: (message, next) => {
        const params = notification.safeParse(message).data?.params;
        if (!params) return next.enqueue(message);

        // Another session is a sub-agent's.
        if (!params.update || params.sessionId !== this.heardSession) return;
        this.updateCount += 1;
        this.updates.read(params.update);
      },
    });
  }

  private readLog(line: string): void {
    const message = this.quirks.retryIn?.(line);
    if (!message) return;

    // It sleeps through a long limit after one request, so only the message can tell of that.
    const now = Date.now();
    const waitMs = (limitEndIn(message, now) ?? now) - now;
    this.transcript.retry({ message, status: this.quirks.statusIn?.(message) }, waitMs);
  }

  private async converse(agent: ClientContext): Promise<Verdict> {
    const spoken = await this.greet(agent);
    if (spoken === null) return NOT_THE_PROTOCOL;
    if (spoken !== PROTOCOL_VERSION) {
      return {
        message: `It speaks version ${spoken} of the Agent Client Protocol, and dlg version ${PROTOCOL_VERSION}.`,
      };
    }

    const sessionId = await this.openSession(agent);
    if (this.isCancelled) return { message: 'It was stopped before it had the prompt.' };

    this.prompted = { agent, sessionId };
    this.heardSession = sessionId;
    const prompt = [{ type: 'text' as const, text: this.request.prompt }];
    const { stopReason, usage } = ending.parse(
      await agent.request('session/prompt', { sessionId, prompt }),
    );
    this.hasResult = true;
    if (usage) this.updates.reportTokens(usage);

    if (stopReason === 'end_turn') return 'success';
    return STOPS[stopReason] ?? { message: `It ended its turn as "${stopReason}".` };
  }

  /** The version of the protocol that it speaks, or null if it does not answer. */
  private async greet(agent: ClientContext): Promise<number | null> {
    const answer = await Promise.race([
      agent.request('initialize', {
        protocolVersion: PROTOCOL_VERSION,
        clientInfo: { name: 'dlg', version },
        clientCapabilities: { fs: { readTextFile: false, writeTextFile: false }, terminal: false },
      }),
      delay(GREETING_MS, null, { ref: false }),
    ]);
    this.isGreeted = true;
    return greeting.safeParse(answer).data?.protocolVersion ?? null;
  }

  private async openSession(agent: ClientContext): Promise<string> {
    const { workdir: cwd, model } = this.request;
    const { sessionId, configOptions } = session.parse(
      await agent.request('session/new', { cwd, mcpServers: [] }),
    );
    this.transcript.sessionId = sessionId;

    const option = configOptions.find(({ category }) => category === 'model');
    if (model) {
      const configId = option?.id ?? 'model';
      await agent.request('session/set_config_option', { sessionId, configId, value: model });
    }
    const used = model ?? option?.currentValue;
    this.updates.models = used ? [oneLine(used)] : [];
    return sessionId;
  }

  /** Never "always", which an agent may save in the person's settings. */
  private answer({ toolCall, options }: z.infer<typeof question>): RequestPermissionResponse {
    if (this.isCancelled || !this.prompted) return { outcome: { outcome: 'cancelled' } };

    const call = this.updates.track(toolCall);
    const once = (kind: string): string | undefined =>
      options.find((option) => option.kind === kind)?.optionId;
    const { access, workdir } = this.request;
    const granted = isGranted(access, workdir, call) ? once('allow_once') : undefined;
    if (granted === undefined) this.updates.refuse(call);

    const optionId = granted ?? once('reject_once');
    return {
      outcome:
        optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId },
    };
  }
}

/** Some agents give the HTTP status as the code, and some put the cause in the data alone. */
function toolError({ code, message, data }: RequestError, quirks: Quirks): ToolError {
  const details = z.union([
    z.string(),
    z.object({ details: z.string() }).transform((each) => each.details),
  ]);
  const cause = details.safeParse(data).data;
  const words = cause ? `${message}: ${cause}` : message;

  if (code === AUTH_REQUIRED && /auth/i.test(message)) return { message: words, status: 401 };
  return { message: words, status: code >= 400 && code < 600 ? code : quirks.statusIn?.(words) };
}
