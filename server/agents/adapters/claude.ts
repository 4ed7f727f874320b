import { withProjectRules } from '../claude-project/arguments';
import { hasFlag, withoutFlag } from '../flags';
import { inert } from '../inert-text';
import type { Transcript, Verdict } from '../transcript';
import { describeToolCall, eventReader, withStreamFormat, type StreamAdapter } from './adapter';
import { claudeEvent, type ClaudeEvent, type EventOf, type ToolResult } from './claude-events';
import { ClaudeUsage } from './claude-usage';

/** The first is required with `stream-json`. Without the second, a stopped run loses its text. */
const STREAM_FLAGS = ['--verbose', '--include-partial-messages'];

const REMOVED_TOOL = '<tool_use_error>Error: No such tool available';
const THOUGHTS = ['thinking', 'redacted_thinking'];
const EDITING_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
const READING_TOOLS = ['Read', 'Grep', 'Glob', 'LS', 'Bash', 'PowerShell'];

export const claude: StreamAdapter = {
  streamingArgv(argv) {
    if (!hasFlag(argv, '-p', '--print')) return null;
    const missing = STREAM_FLAGS.filter((flag) => !hasFlag(argv, flag));
    const streaming = withStreamFormat(withoutFlag(argv, '--input-format'));
    return streaming?.toSpliced(1, 0, '--input-format', 'stream-json', ...missing) ?? null;
  },

  launch: (agent, run) => withProjectRules(agent, (argv) => run({ argv })),

  inputFor(prompt, { streaming }) {
    if (!streaming) return inert(prompt);

    // Since 2.1.248, a message so marked is passed on as written: no `@path`, no `/command`.
    const message = { role: 'user', content: prompt };
    return `${JSON.stringify({ type: 'user', client_composed: true, message })}\n`;
  },

  createReader(transcript) {
    const reader = new ClaudeReader(transcript);
    return eventReader(transcript, claudeEvent, (event) => reader.read(event));
  },
};

class ClaudeReader {
  private readonly usage: ClaudeUsage;
  private readonly toolCalls = new Map<string, { name: string; description: string }>();
  private messageId = '';
  /** The pieces of the block being written, which then arrives again whole. */
  private streamed = '';
  /** Pieces whose block never came. They stand until another attempt says something. */
  private abandoned = '';
  /** The output limit cut the last block, so the next one goes on from there. */
  private continuesAnswer = false;
  private awaitsSubAgent = false;
  /** A subscription's limit is announced before the result that it causes. */
  private limitEndsAt: number | undefined;

  constructor(private readonly transcript: Transcript) {
    this.usage = new ClaudeUsage(transcript);
  }

  read(event: ClaudeEvent): void {
    if ('session_id' in event) this.transcript.sessionId ||= event.session_id;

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
      case 'rate_limit_event': {
        const { status, resetsAt } = event.rate_limit_info;
        this.limitEndsAt = status === 'rejected' && resetsAt ? resetsAt * 1000 : undefined;
      }
    }
  }

  private readPiece({ event, parent_tool_use_id }: EventOf<'stream_event'>): void {
    if (parent_tool_use_id) return;

    if (event.type === 'message_start') {
      this.usage.startRequest(event.message);
      this.startMessage(event.message.id);
    } else if (event.type === 'content_block_start') {
      if (THOUGHTS.includes(event.content_block.type)) this.transcript.think();
    } else if (event.type === 'message_delta') {
      this.usage.finishRequest(this.messageId, event.usage.output_tokens);
    } else {
      if (!this.streamed) this.startBlock();
      this.streamed += event.delta.text;
      this.transcript.say(event.delta.text);
    }
  }

  private readAssistant({ message, parent_tool_use_id, error }: EventOf<'assistant'>): void {
    if (error || message.model === '<synthetic>') return;
    this.usage.startRequest(message);
    if (!parent_tool_use_id) this.startMessage(message.id);

    for (const block of message.content) {
      if (block?.type === 'tool_use') {
        const description = describeToolCall(block.name, block.input);
        this.toolCalls.set(block.id, { name: block.name, description });
        this.transcript.useTool(description);
        if (EDITING_TOOLS.includes(block.name)) this.transcript.edit(block.input);
        if (!parent_tool_use_id) this.continuesAnswer = false;
      } else if (block?.type === 'text' && !parent_tool_use_id) {
        this.finishBlock(block.text);
      } else if (block && THOUGHTS.includes(block.type) && !parent_tool_use_id) {
        this.transcript.think();
      }
    }
  }

  private startMessage(id: string): void {
    if (id === this.messageId) return;
    this.messageId = id;
    this.abandoned += this.streamed;
    this.streamed = '';
    this.transcript.verdict = null;
  }

  private startBlock(): void {
    this.transcript.retract(this.abandoned);
    if (!this.continuesAnswer) this.transcript.endMessage();
    this.abandoned = '';
    this.continuesAnswer = false;
  }

  private finishBlock(text: string): void {
    if (!this.streamed) this.startBlock();
    if (text.startsWith(this.streamed)) {
      this.transcript.say(text.slice(this.streamed.length));
    } else {
      this.transcript.retract(this.streamed);
      this.transcript.say(text);
    }
    this.streamed = '';
  }

  private readUser({ message, parent_tool_use_id }: EventOf<'user'>): void {
    for (const block of message.content) {
      if (block?.type === 'text' && !parent_tool_use_id) {
        this.continuesAnswer = block.text.startsWith('Output token limit hit');
      }
      if (block?.type === 'tool_result') this.readToolResult(block);
    }
  }

  private readToolResult({ tool_use_id, content, is_error }: ToolResult): void {
    const call = this.toolCalls.get(tool_use_id);
    // A call to a tool that `--tools` removed is in no list of denials.
    if (content.startsWith(REMOVED_TOOL)) this.transcript.deny(call?.description ?? content);
    if (!call || !READING_TOOLS.includes(call.name)) return;

    const { sight } = this.transcript;
    const exit = /^Exit code (\d+)/.exec(content);
    if (!is_error) sight.succeeded();
    else if (exit) sight.ranCommand(Number(exit[1]), content.slice(exit[0].length));
    else sight.failed(content.replace(/<\/?tool_use_error>/g, ''));
  }

  private readSystem(event: EventOf<'system'>): void {
    if (event.subtype === 'api_retry') {
      const message = `API error ${event.error_status ?? ''} (${event.error})`;
      this.transcript.retry({ message, status: event.error_status }, event.retry_delay_ms ?? 0);
    } else if (event.subtype === 'init') {
      this.transcript.notify(`Billed to the API key from ${event.apiKeySource}.`);
    } else if (event.subtype === 'permission_denied') {
      this.transcript.deny(this.toolCalls.get(event.tool_use_id)?.description ?? event.tool_name);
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

    if (!result.is_error) this.transcript.conclude(result.result);
    this.streamed = this.abandoned = '';
    this.continuesAnswer = false;

    const isInterim = this.awaitsSubAgent && !result.is_error;
    this.transcript.verdict = isInterim ? null : verdictOf(result, this.limitEndsAt);
  }
}

/** `subtype` says "success" after an API error too, so only `is_error` tells. */
function verdictOf(result: EventOf<'result'>, endsAt?: number): Verdict {
  if (result.is_error) {
    return {
      message: result.errors.join('; ') || result.result,
      status: result.api_error_status,
      endsAt,
    };
  }
  if (result.num_turns === 0 && Object.keys(result.modelUsage).length === 0) {
    return {
      message: 'It took the prompt for one of its own commands, and never asked the model.',
    };
  }
  return 'success';
}
