import { z } from 'zod';
import { hasFlag } from '../flags';
import type { Transcript } from '../transcript';
import {
  count,
  describeToolCall,
  eventReader,
  lenient,
  sum,
  text,
  toolInput,
  withStreamFormat,
  type StreamAdapter,
  type OutputReader,
} from './adapter';

// This adapter follows Cursor's documentation. It has not been run against the real CLI.

const usageSchema = z.object({
  inputTokens: count,
  outputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
});

/** Has one key that names the tool, such as `readToolCall`. */
const toolCallSchema = z.record(
  z.string(),
  lenient(z.object({ args: toolInput, result: toolInput })),
);

const faultSchema = z.object({
  exitCode: lenient(z.number()),
  stdout: text,
  stderr: text,
  errorMessage: text,
  error: text,
  reason: text,
});

const READING_TOOLS = /^(read|grep|glob|ls|semSearch|shell)ToolCall$/;

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('system'), model: z.string() }),
  z.object({
    type: z.literal('assistant'),
    message: z.object({ content: z.array(z.object({ text })) }),
  }),
  z.object({ type: z.literal('thinking') }),
  z.object({ type: z.literal('tool_call'), subtype: text, tool_call: toolCallSchema }),
  z.object({
    type: z.literal('result'),
    is_error: z.boolean().catch(false),
    result: text,
    usage: lenient(usageSchema),
  }),
]);

export const cursor: StreamAdapter = {
  streamingArgv(argv) {
    if (!hasFlag(argv, '-p', '--print')) return null;
    // That flag mixes pieces of text with repeats of them, and nothing tells the two apart.
    return withStreamFormat(argv)?.filter((word) => word !== '--stream-partial-output') ?? null;
  },
  createReader,
};

function createReader(transcript: Transcript): OutputReader {
  let models: string[] = [];

  return eventReader(transcript, eventSchema, (event) => {
    switch (event.type) {
      case 'system':
        models = [event.model];
        return;
      case 'assistant':
        return transcript.say(event.message.content.map((block) => block.text).join(''));
      case 'thinking':
        return transcript.think();
      case 'tool_call':
        transcript.endMessage();
        return readToolCall(transcript, event.subtype, event.tool_call);
      case 'result':
        transcript.verdict = event.is_error ? { message: event.result } : 'success';
        if (!event.is_error) transcript.conclude(event.result);
        if (event.usage) reportUsage(transcript, event.usage, models);
    }
  });
}

function readToolCall(
  transcript: Transcript,
  stage: string,
  calls: z.infer<typeof toolCallSchema>,
): void {
  for (const [key, call] of Object.entries(calls)) {
    if (!call) continue;
    const description = describeToolCall(key.replace(/ToolCall$/, ''), call.args);
    if (stage === 'started') transcript.useTool(description);
    if (/^(?:write|edit|delete)ToolCall$/.test(key)) transcript.edit(call.args);
    if ('rejected' in call.result) transcript.deny(description);
    if (stage === 'completed' && READING_TOOLS.test(key)) readOutcome(transcript, call.result);
  }
}

/** A result has one key that says how the call went, such as `success`, `error` or `rejected`. */
function readOutcome({ sight }: Transcript, result: Record<string, unknown>): void {
  if ('success' in result) return sight.succeeded();

  const [outcome] = Object.keys(result).filter((key) => typeof result[key] === 'object');
  if (!outcome) return;
  const { exitCode, stdout, stderr, errorMessage, error, reason } =
    faultSchema.safeParse(result[outcome]).data ?? faultSchema.parse({});

  if (exitCode === null) sight.failed(errorMessage || error || reason || outcome);
  else sight.ranCommand(exitCode, stdout + stderr);
}

function reportUsage(
  transcript: Transcript,
  usage: z.infer<typeof usageSchema>,
  models: string[],
): void {
  transcript.reportUsage({
    ...usage,
    inputTokens: sum([usage.inputTokens, usage.cacheReadTokens, usage.cacheWriteTokens]),
    toolCalls: transcript.toolCalls,
    models,
  });
}
