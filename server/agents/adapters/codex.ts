import { z } from 'zod';
import { afterSubcommand, hasFlag } from '../flags';
import type { ToolError, Transcript } from '../transcript';
import {
  count,
  eventReader,
  lenient,
  text,
  type StreamAdapter,
  type OutputReader,
} from './adapter';
import { sandboxFault } from './codex-sandbox';

const itemSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['agent_message', 'reasoning']), text }),
  z.object({ type: z.literal('error'), message: text }),
  z.object({
    type: z.literal('command_execution'),
    id: text,
    status: text,
    command: text,
    exit_code: lenient(z.number()),
    aggregated_output: text,
  }),
  z.object({
    type: z.literal('file_change'),
    id: text,
    status: text,
    changes: z.array(z.object({ path: text })).catch([]),
  }),
  z.object({
    type: z.literal(['mcp_tool_call', 'collab_tool_call', 'web_search']),
    id: text,
    status: text,
    tool: text,
    query: text,
  }),
]);

const usageSchema = z.object({
  input_tokens: count,
  cached_input_tokens: count,
  cache_write_input_tokens: count,
  output_tokens: count,
  reasoning_output_tokens: count,
});

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['item.started', 'item.completed']), item: itemSchema }),
  z.object({ type: z.literal('error'), message: text }),
  z.object({ type: z.literal('thread.started'), thread_id: text }),
  z.object({ type: z.literal('turn.started') }),
  z.object({ type: z.literal('turn.completed'), usage: lenient(usageSchema) }),
  z.object({ type: z.literal('turn.failed'), error: lenient(z.object({ message: text })) }),
]);

type Item = z.infer<typeof itemSchema>;
type ToolItem = Extract<Item, { id: string }>;

export const codex: StreamAdapter = {
  maxPromptCharacters: 1_048_576,

  streamingArgv(argv) {
    if (!hasFlag(argv, 'exec', 'e')) return null;
    return hasFlag(argv, '--json') ? [...argv] : afterSubcommand(argv, '--json');
  },

  createReader,
  findBlindness: sandboxFault,
};

function createReader(transcript: Transcript): OutputReader {
  const toolsShown = new Set<string>();

  function readItem(item: Item, isComplete: boolean): void {
    switch (item.type) {
      case 'agent_message':
        if (!isComplete) return;
        transcript.say(item.text);
        return transcript.endMessage();
      case 'reasoning':
        return item.text ? transcript.note(item.text) : transcript.think();
      case 'error':
        return transcript.note(item.message);
      default:
        if (!toolsShown.has(item.id)) transcript.useTool(describeTool(item));
        toolsShown.add(item.id);
        if (item.type === 'file_change') item.changes.forEach((each) => transcript.edit(each));
        if (item.status === 'declined') transcript.deny(describeTool(item));
        if (isComplete && item.type === 'command_execution') readCommand(transcript, item);
    }
  }

  function readEvent(event: z.infer<typeof eventSchema>): void {
    switch (event.type) {
      case 'item.started':
      case 'item.completed':
        return readItem(event.item, event.type === 'item.completed');
      case 'error':
        // Not the end of the run: these occur in successful ones too.
        if (event.message.startsWith('Reconnecting')) transcript.retry(toolError(event.message));
        return;
      case 'thread.started':
        transcript.sessionId = event.thread_id;
        return;
      case 'turn.started':
        transcript.verdict = null;
        // Only a turn that completes is counted.
        if (transcript.usage) transcript.reportUsage({ ...transcript.usage, partial: true });
        return;
      case 'turn.failed':
        transcript.verdict = toolError(event.error?.message ?? '');
        return;
      case 'turn.completed':
        transcript.verdict = 'success';
        // Codex prints zeros when its provider reported nothing.
        if (event.usage?.input_tokens || event.usage?.output_tokens)
          reportUsage(transcript, event.usage);
    }
  }

  // A patch that the sandbox blocks leaves no event, only this line in the log.
  return eventReader(transcript, eventSchema, readEvent, (line) => {
    const refusal = /error=(patch rejected.*|approval request failed)/.exec(line)?.[1];
    if (refusal) transcript.deny(refusal);
  });
}

function readCommand({ sight }: Transcript, item: Extract<Item, { command: string }>): void {
  const { status, exit_code, aggregated_output } = item;
  const neverRan = status === 'declined' || (status === 'failed' && exit_code === null);
  if (neverRan) sight.failed(aggregated_output || `${describeTool(item)}: ${status}`);
  else sight.ranCommand(exit_code ?? 0, aggregated_output);
}

function describeTool(item: ToolItem): string {
  switch (item.type) {
    case 'command_execution':
      return `Run ${item.command.replace(/^\S*sh -l?c /, '')}`;
    case 'file_change':
      return `Edit ${item.changes.map((change) => change.path).join(', ')}`;
    default:
      return item.query ? `Search ${item.query}` : item.tool || item.type;
  }
}

function toolError(message: string): ToolError {
  const status = /status:? (\d{3})\b/.exec(message)?.[1];
  return { message, status: status ? Number(status) : null };
}

/** The counts are the thread's running totals, so a later turn's include the earlier ones. */
function reportUsage(transcript: Transcript, usage: z.infer<typeof usageSchema>): void {
  transcript.reportUsage({
    inputTokens: usage.input_tokens,
    cacheReadTokens: usage.cached_input_tokens,
    cacheWriteTokens: usage.cache_write_input_tokens,
    outputTokens: usage.output_tokens,
    reasoningTokens: usage.reasoning_output_tokens,
    toolCalls: transcript.toolCalls,
  });
}
