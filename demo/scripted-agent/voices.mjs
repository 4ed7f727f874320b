// What the scripted agent prints, in the format of each tool that it can stand in for.

const MODEL = 'scripted-model';

const FAILURES = {
  notLoggedIn: { status: 401, message: 'Unauthorized: not logged in' },
  rateLimited: { status: 429, message: 'Too Many Requests' },
};

let lastId = 0;
const nextId = (prefix) => `${prefix}_${++lastId}`;
const emit = (event) => console.log(JSON.stringify(event));

function claudeMessage(block) {
  const message = { id: nextId('msg'), role: 'assistant', model: MODEL, content: [block] };
  emit({ type: 'assistant', message, parent_tool_use_id: null });
}

function claudeTool(name, input) {
  const id = nextId('toolu');
  claudeMessage({ type: 'tool_use', id, name, input });
  return id;
}

const claude = {
  version: '2.1.358 (Claude Code)',
  loginStatus: (loggedIn) => emit({ loggedIn, authMethod: loggedIn ? 'api_key' : 'none' }),
  start: ({ apiKeySource }) =>
    emit({ type: 'system', subtype: 'init', model: MODEL, apiKeySource }),
  progress: (text) => claudeMessage({ type: 'text', text }),
  edit: (file) => claudeTool('Write', { file_path: file }),

  deny(command) {
    const id = claudeTool('Bash', { command });
    emit({ type: 'system', subtype: 'permission_denied', tool_name: 'Bash', tool_use_id: id });
  },

  fail(kind, resetsAt) {
    const { status, message } = FAILURES[kind];
    if (resetsAt)
      emit({ type: 'rate_limit_event', rate_limit_info: { status: 'rejected', resetsAt } });
    const result = `API Error: ${status} ${message}`;
    emit({ type: 'result', subtype: 'success', is_error: true, api_error_status: status, result });
  },

  finish(answer, usage) {
    const tokens = {
      inputTokens: usage.inputTokens - usage.cacheReadTokens - usage.cacheWriteTokens,
      cacheReadInputTokens: usage.cacheReadTokens,
      cacheCreationInputTokens: usage.cacheWriteTokens,
      outputTokens: usage.outputTokens,
      thinkingTokens: usage.reasoningTokens,
    };
    claudeMessage({ type: 'text', text: answer });
    emit({
      type: 'result',
      subtype: 'success',
      is_error: false,
      session_id: `session_${process.pid}`,
      num_turns: 1,
      result: answer,
      total_cost_usd: usage.costUsd,
      modelUsage: { [MODEL]: tokens },
    });
  },
};

function codexItem(item) {
  emit({ type: 'item.completed', item: { id: nextId('item'), ...item } });
}

const codex = {
  version: 'codex-cli 0.177.3',
  loginStatus: (loggedIn) => console.error(loggedIn ? 'Logged in using ChatGPT' : 'Not logged in'),
  progress: (text) => codexItem({ type: 'agent_message', text }),
  edit: (path) => codexItem({ type: 'file_change', changes: [{ path }], status: 'completed' }),
  deny: (command) => codexItem({ type: 'command_execution', command, status: 'declined' }),

  start() {
    emit({ type: 'thread.started', thread_id: nextId('thread') });
    emit({ type: 'turn.started' });
  },

  fail(kind) {
    const { status, message } = FAILURES[kind];
    emit({ type: 'turn.failed', error: { message: `unexpected status ${status} ${message}` } });
  },

  finish(answer, usage) {
    codexItem({ type: 'agent_message', text: answer });
    emit({
      type: 'turn.completed',
      usage: {
        input_tokens: usage.inputTokens,
        cached_input_tokens: usage.cacheReadTokens,
        cache_write_input_tokens: usage.cacheWriteTokens,
        output_tokens: usage.outputTokens,
        reasoning_output_tokens: usage.reasoningTokens,
      },
    });
  },
};

/** Stdout is the answer, so progress becomes its first lines. */
const plain = {
  version: 'scripted-agent 1.0.0',
  loginStatus: (loggedIn) => console.log(loggedIn ? 'Logged in' : 'Not logged in'),
  start() {},
  progress: (text) => console.log(text),
  edit() {},
  deny() {},
  fail: (kind) => console.error(`API Error: ${FAILURES[kind].status} ${FAILURES[kind].message}`),
  finish: (answer) => process.stdout.write(answer),
};

export const voices = { claude, codex, plain };
