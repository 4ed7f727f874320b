import { z } from 'zod';
import { count, describeToolCall, lenient, text, toolInput } from '../adapters/adapter';
import type { Transcript } from '../transcript';
import type { Usage } from '../types';
import { EDITING_KINDS } from './permissions';

const block = z.object({ text }).catch({ text: '' });

/** An update repeats only the fields that have changed. */
export const toolCallSchema = z.object({
  toolCallId: text,
  title: text,
  kind: text,
  status: text,
  rawInput: toolInput,
  locations: z.array(z.object({ path: z.string() })).catch([]),
  content: z.array(z.object({ content: block, path: text })).catch([]),
});

export const updateSchema = lenient(
  z.discriminatedUnion('sessionUpdate', [
    z.object({ sessionUpdate: z.literal('agent_message_chunk'), messageId: text, content: block }),
    z.object({ sessionUpdate: z.literal('agent_thought_chunk') }),
    toolCallSchema.extend({ sessionUpdate: z.literal(['tool_call', 'tool_call_update']) }),
    z.object({
      sessionUpdate: z.literal('usage_update'),
      cost: z.object({ amount: z.number().nonnegative(), currency: z.literal('USD') }),
    }),
  ]),
);

export const tokensSchema = z.object({
  totalTokens: count,
  inputTokens: count,
  outputTokens: count,
  thoughtTokens: count,
  cachedReadTokens: count,
  cachedWriteTokens: count,
});

interface ToolCall {
  title: string;
  kind: string;
  input: Record<string, unknown>;
  paths: string[];
  stage: 'announced' | 'shown' | 'ended';
}

/** Where one agent departs from the protocol, or says more than it carries. */
export interface Quirks {
  /** Its token counts are those of the turn's last request alone. */
  countsLastRequest?: boolean;
  /** Whether a call's output says that the agent's own rules refused it, without asking us. */
  refusal?: RegExp;
  /** The error that a line of its log says it is retrying. */
  retryIn?: (line: string) => string | undefined;
  /** The HTTP status behind an error's words. */
  statusIn?: (message: string) => number | null;
}

/** Tells a transcript what the updates of one session say. */
export class Updates {
  models: string[] = [];

  private readonly calls = new Map<string, ToolCall>();
  private messageId = '';

  constructor(
    private readonly transcript: Transcript,
    private readonly quirks: Quirks,
  ) {}

  read(update: NonNullable<z.infer<typeof updateSchema>>): void {
    const { transcript } = this;
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        if (update.messageId !== this.messageId) transcript.endMessage();
        this.messageId = update.messageId;
        return transcript.say(update.content.text);
      case 'agent_thought_chunk':
        return transcript.think();
      case 'usage_update':
        // The cost is the session's running total. The other numbers say how full the context is.
        return transcript.reportUsage({ ...this.reported(), costUsd: update.cost.amount });
      default:
        return this.readToolCall(update);
    }
  }

  /** All that is known of a call, with this update. */
  track(update: z.infer<typeof toolCallSchema>): ToolCall {
    const known = this.calls.get(update.toolCallId);
    if (!known) this.transcript.endMessage();

    const named = [...update.locations, ...update.content].flatMap(({ path }) => path || []);
    const call: ToolCall = {
      // A later title is often the call's subject alone.
      title: known?.title || update.title,
      kind: update.kind || (known?.kind ?? ''),
      input: { ...known?.input, ...update.rawInput },
      paths: [...new Set([...(known?.paths ?? []), ...named])],
      stage: known?.stage ?? 'announced',
    };
    this.calls.set(update.toolCallId, call);
    return call;
  }

  refuse(call: ToolCall): void {
    const description = describe(call);
    this.show(call);
    call.stage = 'ended';
    this.transcript.deny(description);
    if (looksAtCode(call)) this.transcript.sight.failed(`${description} was refused.`);
  }

  reportTokens(tokens: z.infer<typeof tokensSchema>): void {
    const { totalTokens, inputTokens, outputTokens, thoughtTokens } = tokens;
    // Zeros are what a cancelled turn reports.
    if (inputTokens === null || outputTokens === null || inputTokens + outputTokens === 0) return;

    // Agents differ on whether the input includes the cache, and only their total tells.
    const cached = (tokens.cachedReadTokens ?? 0) + (tokens.cachedWriteTokens ?? 0);
    const isApart = totalTokens === null || totalTokens >= inputTokens + cached + outputTokens;
    this.transcript.reportUsage({
      ...this.reported(),
      inputTokens: inputTokens + (isApart ? cached : 0),
      cacheReadTokens: tokens.cachedReadTokens,
      cacheWriteTokens: tokens.cachedWriteTokens,
      outputTokens: outputTokens + (thoughtTokens ?? 0),
      reasoningTokens: thoughtTokens,
      partial: Boolean(this.quirks.countsLastRequest) && this.calls.size > 0,
    });
  }

  private reported(): Partial<Usage> {
    const { usage, toolCalls } = this.transcript;
    return { ...usage, toolCalls, models: this.models };
  }

  private readToolCall(update: z.infer<typeof toolCallSchema>): void {
    const call = this.track(update);
    // A pending call has seldom been given its input yet.
    if (call.stage === 'ended' || ['', 'pending'].includes(update.status)) return;
    this.show(call);
    if (update.status === 'in_progress') return;

    const output = update.content.map(({ content }) => content.text).join('\n');
    if (update.status === 'failed' && this.quirks.refusal?.test(output)) return this.refuse(call);

    call.stage = 'ended';
    if (EDITING_KINDS.includes(call.kind))
      for (const path of call.paths) this.transcript.edit({ path });
    if (!looksAtCode(call)) return;

    const { sight } = this.transcript;
    if (update.status !== 'failed') sight.succeeded();
    else if (call.kind === 'execute') sight.ranCommand(1, output);
    else sight.failed(output);
  }

  private show(call: ToolCall): void {
    if (call.stage !== 'announced') return;
    call.stage = 'shown';
    this.transcript.useTool(describe(call));
  }
}

function looksAtCode({ kind }: ToolCall): boolean {
  return ['read', 'search', 'execute'].includes(kind);
}

function describe({ title, kind, input, paths }: ToolCall): string {
  const name = kind && kind !== 'other' ? kind : title || 'tool';
  const subject = kind === 'execute' ? title : (paths[0] ?? title);
  return describeToolCall(name, { ...(subject !== name && { path: subject }), ...input });
}
