import { hasFlag, withoutFlag } from '../flags';
import { inert } from '../inert-text';
import type { Transcript, Verdict } from '../transcript';
import { describeToolCall, eventReader, withStreamFormat, type Adapter } from './adapter';
import { claudeEvent, type ClaudeEvent, type EventOf } from './claude-events';
import { ClaudeUsage } from './claude-usage';

/** The first is required with `stream-json`. Without the second, a stopped run loses its text. */
const STREAM_FLAGS = ['--verbose', '--include-partial-messages'];

const REMOVED_TOOL = '<tool_use_error>Error: No such tool available';

export const claude: Adapter = {
  streamingArgv(argv) {
    if (!hasFlag(argv, '-p', '--print')) return null;
    const missing = STREAM_FLAGS.filter((flag) => !hasFlag(argv, flag));
    const streaming = withStreamFormat(withoutFlag(argv, '--input-format'));
    return streaming?.toSpliced(1, 0, '--input-format', 'stream-json', ...missing) ?? null;
  },

  inputFor(prompt, { streaming }) {
    if (!streaming) return inert(prompt);

    // Since 2.1.248, a message so marked is passed on as written: no `@path`, no `/command`.
    const message = { role: 'user', content: prompt };
    return `${JSON.stringify({ type: 'user', client_composed: true, message })}\n`;
  },

  createReader(transcript) {
    const reader = new ClaudeReader(transcript);
    return eventReader(claudeEvent, (event) => reader.read(event));
  },
};

class ClaudeReader {
  private readonly usage: ClaudeUsage;
  private readonly toolCalls = new Map<string, string>();
  private messageId = '';
  /** The finished blocks of the latest message, after any messages that it continues. */
  private written = '';
  /** The pieces of the block being written, which then arrives again whole. */
  private streamed = '';
  private continuesAnswer = false;
  private awaitsSubAgent = false;

  constructor(private readonly transcript: Transcript) {
    this.usage = new ClaudeUsage(transcript);
  }

  read(event: ClaudeEvent): void {
    switch (event.type) {
      case 'stream_event':
        return this.readPiece(event);
      case 'assistant':
        return this.readAssistant(event);
      case 'user':
        return this.readUser(event);
      case 'system':
        return this.readSystem(event);
      case 'result':
        return this.readResult(event);
    }
  }

  private readPiece({ event, parent_tool_use_id }: EventOf<'stream_event'>): void {
    if (parent_tool_use_id) return;

    if (event.type === 'message_start') {
      this.usage.startRequest(event.message);
      this.startMessage(event.message.id);
    } else if (event.type === 'message_delta') {
      this.usage.finishRequest(this.messageId, event.usage.output_tokens);
    } else {
      this.streamed += event.delta.text;
      this.transcript.answer = this.written + this.streamed;
      this.transcript.say(event.delta.text);
    }
  }

  private readAssistant({ message, parent_tool_use_id, error }: EventOf<'assistant'>): void {
    if (error) return;
    this.usage.startRequest(message);
    if (!parent_tool_use_id) this.startMessage(message.id);

    for (const block of message.content) {
      if (block?.type === 'tool_use') {
        const description = describeToolCall(block.name, block.input);
        this.toolCalls.set(block.id, description);
        this.transcript.useTool(description);
        if (!parent_tool_use_id) this.continuesAnswer = false;
      } else if (block?.type === 'text' && !parent_tool_use_id) {
        if (!this.streamed) this.transcript.say(block.text);
        this.streamed = '';
        this.written += block.text;
        this.transcript.answer = this.written;
      }
    }
  }

  private startMessage(id: string): void {
    if (id === this.messageId) return;
    this.messageId = id;
    this.streamed = '';
    this.transcript.verdict = null;
    if (this.continuesAnswer) return;

    this.written = '';
    this.transcript.endLine();
  }

  private readUser({ message, parent_tool_use_id }: EventOf<'user'>): void {
    for (const block of message.content) {
      if (block?.type === 'text' && !parent_tool_use_id) {
        this.continuesAnswer = block.text.startsWith('Output token limit hit');
      }
      // A call to a tool that `--tools` removed is in no list of denials.
      if (block?.type === 'tool_result' && block.content.startsWith(REMOVED_TOOL)) {
        this.transcript.deny(this.toolCalls.get(block.tool_use_id) ?? block.content);
      }
    }
  }

  private readSystem(event: EventOf<'system'>): void {
    if (event.subtype === 'api_retry') {
      const message = `API error ${event.error_status ?? ''} (${event.error})`;
      this.transcript.retry({ message, status: event.error_status });
    } else if (event.subtype === 'permission_denied') {
      this.transcript.deny(this.toolCalls.get(event.tool_use_id) ?? event.tool_name);
    } else {
      // A background command, such as a dev server, may never end, so it is not waited for.
      this.awaitsSubAgent = event.tasks.some((task) => task.task_type !== 'local_bash');
    }
  }

  private readResult(result: EventOf<'result'>): void {
    this.usage.reportResult(result);
    for (const denial of result.permission_denials) {
      this.transcript.deny(describeToolCall(denial.tool_name, denial.tool_input));
    }

    // After an output limit the result holds only the last piece of the answer.
    if (!result.is_error && !this.continuesAnswer) this.transcript.answer = result.result;
    this.continuesAnswer = false;

    const isInterim = this.awaitsSubAgent && !result.is_error;
    this.transcript.verdict = isInterim ? null : verdictOf(result);
  }
}

/** `subtype` says "success" after an API error too, so only `is_error` tells. */
function verdictOf(result: EventOf<'result'>): Verdict {
  if (result.is_error) {
    return { message: result.errors.join('; ') || result.result, status: result.api_error_status };
  }
  if (result.num_turns === 0 && Object.keys(result.modelUsage).length === 0) {
    return {
      message: 'It took the prompt for one of its own commands, and never asked the model.',
    };
  }
  return 'success';
}
