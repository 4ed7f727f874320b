import { TOKENS, type ModelApi, type ToolCall } from './script';

type Body = { input: { type?: string; role?: string; content?: { text?: string }[] }[] };

/** Codex's default model has one tool, whose input is JavaScript that calls the others. */
function exec(tool: string, argument: unknown): ToolCall[] {
  return [{ name: 'exec', input: `text(await tools.${tool}(${JSON.stringify(argument)}))` }];
}

export const openai: ModelApi<Body> = {
  path: /^\/v1\/responses$/,

  userTexts: ({ input }) =>
    input
      .filter(({ role }) => role === 'user')
      .flatMap(({ content = [] }) => content.flatMap((part) => part.text ?? [])),

  toolResults: ({ input }) => input.filter(({ type }) => type === 'custom_tool_call_output'),

  toolCalls(action) {
    switch (action.do) {
      case 'read':
        return exec('exec_command', { cmd: `cat ${action.path}` });
      case 'write': {
        const lines = action.content
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => `+${line}`);
        const patch = [
          '*** Begin Patch',
          `*** Add File: ${action.path}`,
          ...lines,
          '*** End Patch',
        ];
        return exec('apply_patch', patch.join('\n'));
      }
      case 'shell':
        return exec('exec_command', { cmd: action.command });
      case 'mcp':
        return exec(`mcp__dlg__${action.tool}`, action.args);
      case 'search':
      case 'plan':
      case 'escapeThroughPlanMode':
        return [];
    }
  },

  closingEvents: 1,

  reply(parts, id) {
    const items = parts.map((part) =>
      typeof part === 'string'
        ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: part }] }
        : { type: 'custom_tool_call', call_id: `call_${id}`, ...part },
    );
    const usage = {
      input_tokens: TOKENS.input,
      input_tokens_details: { cached_tokens: TOKENS.cached },
      output_tokens: TOKENS.output,
      output_tokens_details: { reasoning_tokens: TOKENS.reasoning },
      total_tokens: TOKENS.input + TOKENS.output,
    };

    return [
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ];
  },
};
