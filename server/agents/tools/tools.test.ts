import { split } from 'shlex';
import { expect, test } from 'vitest';
import { AGENT_NAMES } from '@/machines/agent-names';
import { builtInTools, readOnlyWarning, toolOf } from '.';

const { claude, codex, gemini, cursor } = builtInTools;

test.each([
  ['/usr/local/bin/codex', 'codex'],
  ['C:\\npm\\Claude.CMD', 'claude'],
  ['gemini.exe', 'gemini'],
  ['agent', 'cursor'],
  ['/opt/claude/wrapper', 'command'],
])('%s is %s', (program, tool) => {
  expect(toolOf([program, '-p'])).toBe(tool);
});

test.each([
  ['opencode acp @acp=read', 'opencode'],
  ['opencode run', 'command'],
  ['goose acp @acp=edit', 'acp'],
  ['gemini --acp @acp=read', 'acp'],
  ['goose acp', 'command'],
])('`%s` is %s', (command, tool) => {
  expect(toolOf(split(command))).toBe(tool);
});

test('the tools that take the plugin are those whose hooks are answered', () => {
  const hosts = Object.entries(builtInTools).filter(([, { loadHost }]) => loadHost);
  expect(Object.fromEntries(hosts.map(([name, { label }]) => [name, label]))).toEqual(AGENT_NAMES);
});

test.each(Object.values(builtInTools))('only the read line of $label is read-only', (tool) => {
  expect(readOnlyWarning(split(tool.readCommand))).toBeNull();
  expect(readOnlyWarning(split(tool.writeCommand({ mayRunCommands: false })))).toContain(
    'not read-only',
  );
});

test.each([
  ['codex exec -s read-only', '--ignore-rules'],
  [`${codex.readCommand} --yolo`, 'lifts the sandbox'],
  ['claude -p --permission-mode dontAsk --allowedTools Read', '--tools'],
  ['claude -p --tools Read Bash --strict-mcp-config --setting-sources user', '--tools'],
  ['claude -p --tools=Read --strict-mcp-config', 'hooks'],
  [`${claude.readCommand} --mcp-config servers.json`, 'MCP'],
  ['gemini --approval-mode plan', '--policy'],
  [`${gemini.readCommand} --policy mine.toml`, 'only policy'],
  [`${cursor.readCommand} --force`, '--force'],
  ['ollama run llama3', 'cannot be known'],
])('`%s` draws a warning about %s', (command, reason) => {
  expect(readOnlyWarning(split(command))).toContain(reason);
});
