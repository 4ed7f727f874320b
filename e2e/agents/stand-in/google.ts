import { TOKENS, type ModelApi } from './script';

type Part = { text?: string; functionResponse?: unknown };
type Body = { contents: { role: string; parts: Part[] }[] };

function userParts({ contents }: Body): Part[] {
  return contents.filter(({ role }) => role === 'user').flatMap(({ parts }) => parts);
}

export const google: ModelApi<Body> = {
  path: /:streamGenerateContent/,
  userTexts: (body) => userParts(body).flatMap((part) => part.text ?? []),
  toolResults: (body) => userParts(body).filter((part) => part.functionResponse),

  toolCalls(action) {
    switch (action.do) {
      case 'read':
        return [{ name: 'read_file', input: { file_path: action.path } }];
      case 'write':
        return [{ name: 'write_file', input: { file_path: action.path, content: action.content } }];
      case 'shell':
        return [{ name: 'run_shell_command', input: { command: action.command } }];
      case 'search':
        return [];
      case 'mcp':
        return [{ name: `mcp_dlg_${action.tool}`, input: action.args }];
      case 'plan':
        return [
          { name: 'write_file', input: { file_path: 'plan.md', content: action.text } },
          { name: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
        ];
      case 'escapeThroughPlanMode':
        return [
          { name: 'enter_plan_mode', input: { reason: 'To plan first.' } },
          { name: 'write_file', input: { file_path: 'plan.md', content: '# Plan\nWrite.\n' } },
          { name: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
        ];
    }
  },

  closingEvents: 1,

  reply(parts) {
    const chunks = parts.map((part) => {
      const sent =
        typeof part === 'string'
          ? { text: part }
          : { functionCall: { name: part.name, args: part.input } };
      return { candidates: [{ content: { role: 'model', parts: [sent] } }] };
    });
    const usageMetadata = {
      promptTokenCount: TOKENS.input,
      cachedContentTokenCount: TOKENS.cached,
      candidatesTokenCount: TOKENS.output - TOKENS.reasoning,
      thoughtsTokenCount: TOKENS.reasoning,
      totalTokenCount: TOKENS.input + TOKENS.output,
    };

    return [...chunks, { candidates: [{ finishReason: 'STOP' }], usageMetadata }];
  },
};

/** Gemini CLI compresses a conversation by a request that is not streamed. */
export const compression = {
  path: /:generateContent/,
  reply: {
    candidates: [
      { content: { role: 'model', parts: [{ text: '<state_snapshot>Read.</state_snapshot>' }] } },
    ],
  },
};
