import { z } from 'zod';
import { inert } from '../inert-text';
import type { Transcript, Verdict } from '../transcript';
import {
  count,
  describeToolCall,
  eventReader,
  lenient,
  text,
  toolInput,
  withStreamFormat,
  type Adapter,
  type OutputReader,
} from './adapter';

const statsSchema = z.object({
  total_tokens: count,
  input_tokens: count,
  output_tokens: count,
  cached: count,
  tool_calls: count,
  models: z.record(z.string(), z.unknown()).catch({}),
});

const errorSchema = lenient(z.object({ type: text, message: text }));

const eventSchema = z.discriminatedUnion('type', [
  // The prompt is echoed as a message too, with the role "user".
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: text }),
  z.object({ type: z.literal('tool_use'), tool_id: text, tool_name: text, parameters: toolInput }),
  z.object({ type: z.literal('tool_result'), tool_id: text, error: errorSchema }),
  z.object({ type: z.literal('error'), message: text }),
  z.object({
    type: z.literal('result'),
    status: text,
    error: errorSchema,
    stats: lenient(statsSchema),
  }),
]);

type Event = z.infer<typeof eventSchema>;

const REFUSALS = ['tool_not_registered', 'policy_violation', 'path_not_in_workspace'];

export const gemini: Adapter = {
  streamingArgv: (argv) => withStreamFormat(argv, '-o'),
  inputFor: inert,
  createReader,
};

function createReader(transcript: Transcript): OutputReader {
  const toolCalls = new Map<string, string>();
  let sinceLastTool = '';
  let lastError = '';

  function readEvent(event: Event): void {
    switch (event.type) {
      case 'message':
        sinceLastTool += event.content;
        transcript.answer = sinceLastTool;
        return transcript.say(event.content);
      case 'tool_use': {
        const description = describeToolCall(event.tool_name, event.parameters);
        toolCalls.set(event.tool_id, description);
        return transcript.useTool(description);
      }
      case 'tool_result':
        sinceLastTool = '';
        if (event.error && isRefusal(event.error)) {
          transcript.deny(toolCalls.get(event.tool_id) ?? event.error.message);
        }
        return;
      case 'error':
        lastError = event.message;
        return transcript.note(event.message);
      case 'result':
        transcript.verdict = verdictOf(event, lastError);
        if (transcript.verdict === 'success') transcript.answer = sinceLastTool;
        if (event.stats) reportUsage(transcript, event.stats);
    }
  }

  // Retries can last four minutes, and show on stderr alone.
  return eventReader(eventSchema, readEvent, (line) => readRetry(transcript, line));
}

function readRetry(transcript: Transcript, line: string): void {
  const notice = /^(Attempt \d+ failed.*?)\. Retrying (after)?/.exec(line);
  if (!notice) return;

  // It names a delay only when a quota has run out, and then gives no status.
  const [, message = '', namesDelay] = notice;
  const status = namesDelay ? '429' : /with (?:status )?(\d{3})\b/.exec(message)?.[1];
  transcript.retry({ message, status: status ? Number(status) : null });
}

function isRefusal(error: { type: string; message: string }): boolean {
  return REFUSALS.includes(error.type) || error.message.startsWith('Path not in workspace');
}

/** The exit code is 0 after some errors, so only the result tells. */
function verdictOf(result: Extract<Event, { type: 'result' }>, lastError: string): Verdict {
  if (result.status !== 'success') return { message: result.error?.message ?? lastError };

  const neverAsked =
    result.stats?.total_tokens === 0 && Object.keys(result.stats.models).length === 0;
  if (!neverAsked) return 'success';
  return { message: 'It never asked the model, as happens when the prompt is too long for it.' };
}

function reportUsage(transcript: Transcript, stats: z.infer<typeof statsSchema>): void {
  // Zeros stand for "unknown" here: they are also what a run gives that was stopped mid-answer.
  if (!stats.total_tokens || stats.input_tokens === null) return;

  // Gemini's own output count leaves out thinking.
  const outputTokens = stats.total_tokens - stats.input_tokens;
  transcript.reportUsage({
    inputTokens: stats.input_tokens,
    cacheReadTokens: stats.cached,
    outputTokens,
    reasoningTokens: stats.output_tokens === null ? null : outputTokens - stats.output_tokens,
    toolCalls: stats.tool_calls,
    models: Object.keys(stats.models),
  });
}
