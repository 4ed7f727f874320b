import { z } from 'zod';
import { count, lenient, text, toolInput } from './adapter';

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text }),
  z.object({ type: z.literal(['thinking', 'redacted_thinking']) }),
  z.object({ type: z.literal('tool_use'), id: text, name: text, input: toolInput }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: text,
    content: text,
    is_error: z.boolean().catch(false),
  }),
]);

const requestUsage = z.object({
  input_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  output_tokens: count,
});

const message = z.object({
  id: text,
  model: text,
  content: z.array(lenient(block)).catch([]),
  usage: lenient(requestUsage),
});

/** Set on whatever a sub-agent says. */
const parent_tool_use_id = lenient(z.string());

const assistant = z.object({
  type: z.literal('assistant'),
  session_id: text,
  message,
  parent_tool_use_id,
  /** Set when the text is Claude Code's report of an API error, and not the model's. */
  error: text,
});

const streamEvent = z.object({
  type: z.literal('stream_event'),
  session_id: text,
  parent_tool_use_id,
  event: z.discriminatedUnion('type', [
    z.object({ type: z.literal('message_start'), message }),
    z.object({ type: z.literal('content_block_start'), content_block: block }),
    z.object({ type: z.literal('content_block_delta'), delta: z.object({ text: z.string() }) }),
    z.object({ type: z.literal('message_delta'), usage: requestUsage }),
  ]),
});

const system = z.discriminatedUnion('subtype', [
  z.object({
    type: z.literal('system'),
    subtype: z.literal('api_retry'),
    error: text,
    error_status: count,
    retry_delay_ms: count,
  }),
  z.object({
    type: z.literal('system'),
    subtype: z.literal('init'),
    apiKeySource: z.literal(['ANTHROPIC_API_KEY', 'apiKeyHelper']),
  }),
  z.object({
    type: z.literal('system'),
    subtype: z.literal('permission_denied'),
    tool_name: text,
    tool_use_id: text,
  }),
  z.object({
    type: z.literal('system'),
    subtype: z.literal('background_tasks_changed'),
    tasks: z.array(z.object({ task_type: text })),
  }),
]);

const modelUsage = z.object({
  inputTokens: count,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
  outputTokens: count,
  thinkingTokens: count,
  costBasis: text,
});

const result = z.object({
  type: z.literal('result'),
  session_id: text,
  is_error: z.boolean(),
  result: text,
  errors: z.array(z.string()).catch([]),
  api_error_status: count,
  num_turns: count,
  total_cost_usd: count,
  modelUsage: z.record(z.string(), modelUsage).catch({}),
  permission_denials: z.array(z.object({ tool_name: text, tool_input: toolInput })).catch([]),
});

export const claudeEvent = z.discriminatedUnion('type', [
  assistant,
  z.object({ type: z.literal('user'), message, parent_tool_use_id }),
  streamEvent,
  system,
  result,
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: text, resetsAt: count }),
  }),
]);

export type ClaudeEvent = z.infer<typeof claudeEvent>;
export type EventOf<Type> = Extract<ClaudeEvent, { type: Type }>;
export type Message = z.infer<typeof message>;
export type ToolResult = Extract<z.infer<typeof block>, { type: 'tool_result' }>;
