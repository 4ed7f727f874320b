import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { join as joinWords } from 'shlex';

// Playwright tests use this too, so it must not import vitest.

const AGENT = fileURLToPath(new URL('../../demo/scripted-agent/agent.mjs', import.meta.url));

/** demo/scripted-agent/README.md describes each field. */
export interface ScriptRule {
  when?: string;
  unless?: string;
  times?: number;
  progress?: string | string[];
  writeFiles?: Record<string, string>;
  deleteFiles?: string[];
  denials?: string[];
  delayMs?: number;
  waitForFile?: string;
  hang?: boolean;
  fail?: 'notLoggedIn' | 'rateLimited' | 'crash';
  apiKeySource?: string;
  limitSeconds?: number;
  /** An object is printed as a fenced JSON block. */
  answer?: string | object;
  usage?: {
    inputTokens?: number;
    cacheReadTokens?: number;
    cacheWriteTokens?: number;
    outputTokens?: number;
    reasoningTokens?: number;
    costUsd?: number;
  };
}

interface ScriptedCall {
  prompt: string;
  /** The arguments after the program's name. */
  argv: string[];
  cwd: string;
  pid: number;
}

export interface ScriptedAgent {
  /** Put this on the PATH to have the agent found by its name. */
  folder: string;
  /** Starts the agent by its absolute path. */
  argv: string[];
  /** The same, quoted as a saved command. */
  command: string;
  setRules: (rules: ScriptRule[]) => void;
  calls: () => ScriptedCall[];
  prompts: () => string[];
}

const PROMPT_ARGUMENTS: Record<string, string[]> = { claude: ['-p'], codex: ['exec', '-'] };

/**
 * Installs a scripted agent in `folder`. Named `claude` or `codex` it speaks that tool's stream
 * format, and under any other name plain text. Each name in a folder has a script of its own.
 */
export function scriptedAgent(
  folder: string,
  name = 'claude',
  rules: ScriptRule[] = [],
): ScriptedAgent {
  const program = path.resolve(folder, name);
  const script = `${program}.script.json`;
  const log = `${script}.log`;

  function setRules(next: ScriptRule[]): void {
    // Renamed into place, because a run may be reading the script at this moment.
    writeFileSync(`${script}.new`, JSON.stringify(next));
    renameSync(`${script}.new`, script);
  }

  function calls(): ScriptedCall[] {
    const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line) as ScriptedCall);
  }

  const launch = joinWords([process.execPath, AGENT, '--as', name, '--script', script]);
  mkdirSync(folder, { recursive: true });
  writeFileSync(program, `#!/bin/sh\nexec ${launch} "$@"\n`, { mode: 0o755 });
  setRules(rules);

  const argv = [program, ...(PROMPT_ARGUMENTS[name] ?? [])];
  const prompts = (): string[] => calls().map((call) => call.prompt);
  return { folder, argv, command: joinWords(argv), setRules, calls, prompts };
}
