import path from 'node:path';
import { flagList, flagValue, hasFlag } from './flags';
import { TOOLS, type Tool } from './types';

export type BuiltInTool = Exclude<Tool, 'command'>;

export interface ToolDescription {
  label: string;
  /** The names it is installed under, the least ambiguous first. */
  programs: string[];
  loginCommand: string;
  /** For analyses and reviews. Commands are POSIX-quoted, and never run by a shell. */
  readCommand: string;
  writeCommand: (options: { mayRunCommands: boolean }) => string;
}

/** Stands for a policy file that is written afresh for each run. Saved commands contain it. */
export const READ_ONLY_POLICY = '@read-only';

const CODEX_END = `--skip-git-repo-check -c 'approval_policy="never"' -`;
const CLAUDE = 'claude -p --output-format stream-json --verbose --no-session-persistence';
const GEMINI = 'gemini --output-format stream-json --skip-trust';
const CURSOR = 'cursor-agent -p --output-format stream-json --trust';

export const builtInTools: Record<BuiltInTool, ToolDescription> = {
  codex: {
    label: 'Codex',
    programs: ['codex'],
    loginCommand: 'codex login',
    readCommand: `codex exec --json --sandbox read-only --ephemeral --ignore-rules ${CODEX_END}`,
    // Codex works through commands, inside its sandbox, so there is no line without them.
    writeCommand: () => `codex exec --json --sandbox workspace-write --ephemeral ${CODEX_END}`,
  },
  claude: {
    label: 'Claude Code',
    programs: ['claude'],
    loginCommand: 'claude auth login',
    readCommand:
      `${CLAUDE} --permission-mode dontAsk --tools Read,Grep,Glob` +
      ' --strict-mcp-config --setting-sources user',
    writeCommand: ({ mayRunCommands }) =>
      `${CLAUDE} --permission-mode acceptEdits${mayRunCommands ? ' --allowedTools Bash' : ''}`,
  },
  gemini: {
    label: 'Gemini CLI',
    programs: ['gemini'],
    loginCommand: 'gemini',
    readCommand: `${GEMINI} --approval-mode default --policy ${READ_ONLY_POLICY}`,
    writeCommand: ({ mayRunCommands }) =>
      `${GEMINI} --approval-mode ${mayRunCommands ? 'yolo' : 'auto_edit'}`,
  },
  cursor: {
    label: 'Cursor',
    programs: ['cursor-agent', 'agent'],
    loginCommand: 'cursor-agent login',
    readCommand: `${CURSOR} --mode ask`,
    // Cursor documents one switch for edits and commands together.
    writeCommand: () => `${CURSOR} --force`,
  },
};

/** Which tool a command starts, judged by the name of its program. */
export function toolOf(argv: readonly string[]): Tool {
  const file = path.win32.basename(argv[0] ?? '');
  const program = file.toLowerCase().replace(/\.(exe|cmd)$/, '');
  return TOOLS.find((tool) => builtInTools[tool].programs.includes(program)) ?? 'command';
}

/** Why a command for analyses or reviews could change files, or null if it cannot. */
export function readOnlyWarning(argv: readonly string[]): string | null {
  const tool = toolOf(argv);
  if (tool === 'command') {
    return `Whether \`${argv[0]}\` leaves files alone cannot be known: it is not a built-in tool.`;
  }

  const gap = readOnlyGaps[tool](argv);
  return gap && `This ${builtInTools[tool].label} command is not read-only: ${gap}.`;
}

const CLAUDE_READ_TOOLS = ['Read', 'Grep', 'Glob', 'WebFetch', 'WebSearch'];

const readOnlyGaps: Record<BuiltInTool, (argv: readonly string[]) => string | null> = {
  codex(argv) {
    if (hasFlag(argv, '--dangerously-bypass-approvals-and-sandbox', '--yolo', '--full-auto')) {
      return 'it lifts the sandbox';
    }
    if (flagValue(argv, '--sandbox', '-s') !== 'read-only') {
      return 'without `--sandbox read-only` it can write in the project';
    }
    if (!hasFlag(argv, '--ignore-rules')) {
      return 'without `--ignore-rules` an allow rule of yours overrides the sandbox';
    }
    return null;
  },

  claude(argv) {
    const onlyReads = flagList(argv, '--tools').every((name) => CLAUDE_READ_TOOLS.includes(name));
    if (!hasFlag(argv, '--tools') || !onlyReads) {
      return 'without `--tools Read,Grep,Glob` it can use any tool that your settings allow';
    }
    if (!hasFlag(argv, '--strict-mcp-config') || hasFlag(argv, '--mcp-config')) {
      return 'it starts MCP servers, unless `--strict-mcp-config` is given without `--mcp-config`';
    }

    const sources = flagList(argv, '--setting-sources');
    const skipsProjectHooks =
      (hasFlag(argv, '--setting-sources') && sources.every((source) => source === 'user')) ||
      hasFlag(argv, '--safe-mode', '--restricted') ||
      /"disableAllHooks"\s*:\s*true/.test(flagValue(argv, '--settings') ?? '');
    return skipsProjectHooks ? null : "without `--setting-sources user` the project's hooks run";
  },

  gemini(argv) {
    if (flagList(argv, '--policy').join() === READ_ONLY_POLICY) return null;
    return `the model can leave any approval mode, unless \`--policy ${READ_ONLY_POLICY}\` is its only policy`;
  },

  cursor(argv) {
    if (hasFlag(argv, '--force', '-f', '--yolo')) return '`--force` lets it edit and run commands';
    return flagValue(argv, '--mode') === 'ask' ? null : 'without `--mode ask` it has write tools';
  },
};
