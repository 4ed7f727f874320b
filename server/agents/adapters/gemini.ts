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
  type StreamAdapter,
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
  z.object({
    type: z.literal('message'),
    role: z.literal('assistant'),
    content: text,
    timestamp: text,
  }),
  z.object({ type: z.literal('tool_use'), tool_id: text, tool_name: text, parameters: toolInput }),
  z.object({ type: z.literal('tool_result'), tool_id: text, status: text, error: errorSchema }),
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
const EDITING_TOOLS = ['write_file', 'replace'];
const READING_TOOLS =
  /^(read_file|read_many_files|list_directory|glob|grep_search|search_file_content|run_shell_command)\b/;

/** It waits about a second before it asks the model again. */
const SHORTEST_RETRY_MS = 400;
const OPENING_LENGTH = 12;

export const gemini: StreamAdapter = {
  streamingArgv: (argv) => withStreamFormat(argv, '-o'),
  inputFor: inert,
  createReader,
};

function createReader(transcript: Transcript): OutputReader {
  const toolCalls = new Map<string, string>();
  let lastError = '';
  let opening = '';
  let lastPieceAt = 0;

  function endMessage(): void {
    transcript.endMessage();
    opening = '';
  }

  // No event marks a retry. It shows only as a pause, after which the message opens again.
  function readPiece(piece: string, at: number): void {
    const opensAgain = opening.length === OPENING_LENGTH && piece.startsWith(opening);
    if (opensAgain && at - lastPieceAt >= SHORTEST_RETRY_MS) endMessage();
    opening = (opening + piece).slice(0, OPENING_LENGTH);
    lastPieceAt = at;
    transcript.say(piece);
  }

  function readToolResult({
    tool_id,
    status,
    error,
  }: Extract<Event, { type: 'tool_result' }>): void {
    const call = toolCalls.get(tool_id);
    if (error && isRefusal(error)) transcript.deny(call ?? error.message);
    if (!READING_TOOLS.test(call ?? '')) return;

    if (status === 'error' || error) transcript.sight.failed(error?.message ?? '');
    else transcript.sight.succeeded();
  }

  function readEvent(event: Event): void {
    switch (event.type) {
      case 'message':
        return readPiece(event.content, Date.parse(event.timestamp));
      case 'tool_use': {
        const description = describeToolCall(event.tool_name, event.parameters);
        toolCalls.set(event.tool_id, description);
        if (EDITING_TOOLS.includes(event.tool_name)) transcript.edit(event.parameters);
        return transcript.useTool(description);
      }
      case 'tool_result':
        endMessage();
        return readToolResult(event);
      case 'error':
        lastError = event.message;
        return transcript.note(event.message);
      case 'result':
        transcript.verdict = verdictOf(event, lastError);
        if (event.stats) reportUsage(transcript, event.stats);
    }
  }

  // Retries can last four minutes, and show on stderr alone.
  return eventReader(transcript, eventSchema, readEvent, (line) => readRetry(transcript, line));
}

function readRetry(transcript: Transcript, line: string): void {
  const notice = /^(Attempt \d+ failed.*?)\. Retrying (after (\d*))?/.exec(line);
  if (!notice) return;

  // It names a delay only when a quota has run out, and then gives no status.
  const [, message = '', namesDelay, waitMs] = notice;
  const status = namesDelay ? '429' : /with (?:status )?(\d{3})\b/.exec(message)?.[1];
  transcript.retry({ message, status: status ? Number(status) : null }, Number(waitMs ?? 0));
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
