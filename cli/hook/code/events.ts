import { statSync } from 'node:fs';
import path from 'node:path';
import type { HookInput } from '../input';

/** Gemini CLI drops what a hook adds before a tool runs. */
const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'AfterTool'];
const PROMPT_EVENTS = ['UserPromptSubmit', 'BeforeAgent'];
const SESSION_EVENTS = ['SessionStart', 'PostCompact'];
const PLAN_TOOLS = ['ExitPlanMode', 'exit_plan_mode'];

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const SHELL_WORD = /"([^"\n]+)"|'([^'\n]+)'|[^\s"'`;|&<>()=]+/g;
const MENTION = /(?<![^\s([{"'`,])@(?:"([^"\n]+)"|[^\s#]*[^\s#.,;:?!)\]}"'`])/g;
const MOST_WORDS = 200;
const MOST_FOLDERS = 5;

/** What Codex sends for the user when they answer yes to "Implement this plan?". */
export const PLAN_ACCEPTED = 'Implement the plan.';

export function isAboutCode({ hook_event_name, tool_name, prompt }: HookInput): boolean {
  const event = String(hook_event_name);
  if (TOOL_EVENTS.includes(event)) return !PLAN_TOOLS.includes(String(tool_name));
  if (PROMPT_EVENTS.includes(event)) return prompt !== PLAN_ACCEPTED;
  return SESSION_EVENTS.includes(event);
}

/** Not for Gemini CLI, which announces one before every turn and seldom makes it. */
export function isCompaction({ hook_event_name: event, source }: HookInput): boolean {
  if (event === 'SessionStart') return source === 'compact' || source === 'clear';
  return event === 'PostCompact';
}

/** The absolute paths of the files that the agent has read or written, or that a prompt attaches. */
export function filesIn({ cwd, prompt, tool_name, tool_input }: HookInput): string[] {
  const given = (tool_input ?? {}) as Record<string, unknown>;
  const command = textsIn(given.command).join(' ');
  const folder = path.resolve(cwd, ...textsIn(given.workdir, given.dir_path));

  const patched = [...command.matchAll(PATCHED_FILE)].map(([, file = '']) => file.trim());
  const named = [...textsIn(given.file_path, given.notebook_path), ...patched];
  if (named.length > 0 || tool_name === 'apply_patch')
    return named.map((file) => path.resolve(folder, file));

  const words = [
    ...shellWordsOf(command),
    ...wordsOf(textsIn(prompt).join(), MENTION).map((mention) => mention.replace(/^@/, '')),
    ...textsIn(given.include),
  ].slice(0, MOST_WORDS);
  return existingAmong(words, folder);
}

/** No shell is understood: any word that names a file counts, also after a `cd`. */
function existingAmong(words: string[], start: string): string[] {
  const files = new Set<string>();
  const folders = [start];
  for (const [index, word] of words.entries()) {
    if (words[index - 1] === 'cd') folders.unshift(path.resolve(folders[0] ?? start, word));
    const places = folders.slice(0, MOST_FOLDERS).map((folder) => path.resolve(folder, word));
    const file = places.find(isFile);
    if (file) files.add(file);
  }
  return [...files];
}

/** What is quoted may be a command itself, as after `bash -c`. Git names a file as `REVISION:FILE`. */
function shellWordsOf(command: string): string[] {
  return wordsOf(command, SHELL_WORD).flatMap((word) => {
    if (word !== command && /\s/.test(word)) return [word, ...shellWordsOf(word)];
    return word.includes(':') ? [word, word.slice(word.lastIndexOf(':') + 1)] : word;
  });
}

function wordsOf(text: string, word: RegExp): string[] {
  return [...text.matchAll(word)].map(([whole, ...inQuotes]) => inQuotes.find(Boolean) ?? whole);
}

function textsIn(...values: unknown[]): string[] {
  return values.flat().filter((value) => typeof value === 'string');
}

function isFile(location: string): boolean {
  try {
    return statSync(location, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
