import { TOKENS, type Action, type ModelApi, type ToolCall } from './script';

type Block = { type: string; text?: string };
type Body = {
  messages: { role: string; content: string | Block[] }[];
  tools?: { name: string }[];
};

function inputBlocks({ messages }: Body): Block[] {
  return messages
    .filter(({ role }) => role !== 'assistant')
    .flatMap(({ content }) =>
      typeof content === 'string' ? { type: 'text', text: content } : content,
    );
}

function opencodeCalls(action: Action): ToolCall[] {
  switch (action.do) {
    case 'read':
      return [{ name: 'read', input: { filePath: action.path } }];
    case 'search':
      return [{ name: 'grep', input: { pattern: action.pattern, include: action.include } }];
    case 'write':
      return [{ name: 'write', input: { filePath: action.path, content: action.content } }];
    case 'shell':
      return [{ name: 'bash', input: { command: action.command, description: 'A command' } }];
    default:
      return [];
  }
}

export const anthropic: ModelApi<Body> = {
  path: /^\/v1\/messages(\?|$)/,
  userTexts: (body) => inputBlocks(body).flatMap((block) => block.text ?? []),
  toolResults: (body) => inputBlocks(body).filter((block) => block.type === 'tool_result'),

  toolCalls(action, body) {
    if (body.tools?.some(({ name }) => name === 'read')) return opencodeCalls(action);

    switch (action.do) {
      case 'read':
        return [{ name: 'Read', input: { file_path: action.path } }];
      case 'write':
        return [{ name: 'Write', input: { file_path: action.path, content: action.content } }];
      case 'shell':
        return [{ name: 'Bash', input: { command: action.command } }];
      case 'mcp':
        return [{ name: `mcp__${action.server ?? 'dlg'}__${action.tool}`, input: action.args }];
      case 'plan': {
        const [file_path] = /[\w/.-]+\/plans\/[\w-]+\.md/.exec(JSON.stringify(body)) ?? [];
        return [
          { name: 'Write', input: { file_path, content: action.text } },
          { name: 'ExitPlanMode', input: {} },
        ];
      }
      case 'search':
      case 'escapeThroughPlanMode':
        return [];
    }
  },

  closingEvents: 3,

  reply(parts, id) {
    const blocks = parts.flatMap((part, index) => {
      const isText = typeof part === 'string';
      const block = isText
        ? { type: 'text', text: '' }
        : { type: 'tool_use', id: `toolu_${id}`, name: part.name, input: {} };
      const delta = isText
        ? { type: 'text_delta', text: part }
        : { type: 'input_json_delta', partial_json: JSON.stringify(part.input) };

      return [
        { type: 'content_block_start', index, content_block: block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ];
    });
    const isAnswer = typeof parts.at(-1) === 'string';
    const usage = {
      input_tokens: TOKENS.input - TOKENS.cached,
      cache_read_input_tokens: TOKENS.cached,
      cache_creation_input_tokens: 0,
      output_tokens: 1,
    };
    const message = {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      model: 'claude-opus-5-6',
    };

    return [
      { type: 'message_start', message: { ...message, content: [], usage } },
      ...blocks,
      {
        type: 'message_delta',
        delta: { stop_reason: isAnswer ? 'end_turn' : 'tool_use' },
        usage: { output_tokens: TOKENS.output },
      },
      { type: 'message_stop' },
    ];
  },
};
