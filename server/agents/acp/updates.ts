import { z } from 'zod';
import { count, describeToolCall, lenient, text, toolInput } from '../adapters/adapter';
import { oneLine } from '../output-text';
import type { Transcript } from '../transcript';
import type { Usage } from '../types';
import { EDITING_KINDS } from './permissions';

const block = z
  .object({ type: text, text, uri: text, resource: lenient(z.object({ text })) })
  .catch({ type: '', text: '', uri: '', resource: null });

/** The inputs by which agents' own tools name a file. The protocol does not make them list it. */
const PATH_INPUT = /(paths?|files?|file_?name|dir|directory)$|^(source|destination)$/i;

/** An update repeats only the fields that have changed. */
export const toolCallSchema = z.object({
  toolCallId: text,
  title: text,
  kind: text,
  status: text,
  rawInput: toolInput,
  locations: z.array(lenient(z.object({ path: text }))).catch([]),
  content: z.array(lenient(z.object({ content: block, path: text }))).catch([]),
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
  stage: 'announced' | 'shown' | 'ended' | 'refused';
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
        return this.hear(update.content);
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

    const listed = [...update.locations, ...update.content].flatMap((each) => each?.path || []);
    const named = [...listed, ...pathsIn(update.rawInput)];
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
    call.stage = 'refused';
    this.transcript.deny(description);
    if (looksAtCode(call)) this.transcript.sight.failed(`${description} was refused.`);
  }

  reportTokens(tokens: z.infer<typeof tokensSchema>): void {
    const { totalTokens, inputTokens, outputTokens, thoughtTokens } = tokens;
    // Zeros are what a cancelled turn reports.
    if (inputTokens === null || outputTokens === null || inputTokens + outputTokens === 0) return;

    // Agents differ on whether the input includes the cache, and only their total tells.
    const cached = (tokens.cachedReadTokens ?? 0) + (tokens.cachedWriteTokens ?? 0);
    const rest = totalTokens === null ? Infinity : totalTokens - inputTokens - outputTokens;
    const isApart = cached > inputTokens || (rest >= cached && rest !== thoughtTokens);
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

  /** However the turn has ended. An edit that was cut short may have been made, in part or whole. */
  close({ hasResult }: { hasResult: boolean }): void {
    const { transcript } = this;
    for (const { kind, stage, paths } of this.calls.values()) {
      if (EDITING_KINDS.includes(kind) && stage !== 'refused')
        for (const path of paths) transcript.edit({ path });
    }
    const { usage } = transcript;
    if (usage) transcript.reportUsage({ ...this.reported(), partial: usage.partial || !hasResult });
  }

  private hear({ type, text, uri, resource }: z.infer<typeof block>): void {
    const { transcript } = this;
    if (text || type === 'text') return transcript.say(text);
    if (!resource?.text) {
      const what = oneLine(`${type || 'unknown'} ${uri}`);
      return transcript.notify(`A part of its answer was not text, and is left out: ${what}`);
    }
    transcript.endMessage();
    transcript.say(resource.text);
    transcript.endMessage();
  }

  private reported(): Partial<Usage> {
    const { usage, toolCalls } = this.transcript;
    return { ...usage, toolCalls, models: this.models };
  }

  private readToolCall(update: z.infer<typeof toolCallSchema>): void {
    const call = this.track(update);
    // A pending call has seldom been given its input yet.
    if (['ended', 'refused'].includes(call.stage) || ['', 'pending'].includes(update.status))
      return;
    this.show(call);
    if (update.status === 'in_progress') return;

    const output = update.content.map((each) => each?.content.text).join('\n');
    if (update.status === 'failed' && this.quirks.refusal?.test(output)) return this.refuse(call);

    call.stage = 'ended';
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

function pathsIn(input: Record<string, unknown>): string[] {
  return Object.entries(input)
    .flatMap(([name, value]) => (PATH_INPUT.test(name) ? value : []))
    .filter((value): value is string => typeof value === 'string' && /^.+$/.test(value));
}

function looksAtCode({ kind }: ToolCall): boolean {
  return ['read', 'search', 'execute'].includes(kind);
}

function describe({ title, kind, input, paths }: ToolCall): string {
  const name = kind && kind !== 'other' ? kind : title || 'tool';
  const subject = kind === 'execute' ? title : (paths[0] ?? title);
  return describeToolCall(name, { ...(subject !== name && { path: subject }), ...input });
}
