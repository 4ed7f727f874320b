import path from 'node:path';
import which from 'which';
import { splitCommand } from '@/server/command-words';
import { builtInToolNamed, builtInTools, toolOf, toolNames, type BuiltInTool } from '../tools';
import type { Remark } from '../tools/descriptor';

export interface DetectedTool {
  tool: BuiltInTool;
  label: string;
  /** The name that it is installed under, or else its usual one. */
  program: string;
  /** Null when it is not on the PATH. */
  path: string | null;
}

/** Looks at the PATH and starts nothing, so it says nothing about logins. */
export function detectTool(tool: BuiltInTool): DetectedTool {
  const { label, programs, isGenuine = () => true } = builtInTools[tool];
  for (const program of programs) {
    const location = locateProgram(program, '.');
    if (location && isGenuine(location)) return { tool, label, program, path: location };
  }
  return { tool, label, program: programs[0] ?? tool, path: null };
}

/** Who pays for a run that this process starts. It asks the tool nothing. */
export function billingOf(tool: BuiltInTool): Remark {
  const { billing, overlookedKey: key } = builtInTools[tool].login;
  const payer =
    key && process.env[key] ? `the key in ${key}` : 'the account that it is logged in to';
  return billing?.() ?? { status: 'ok', detail: `Runs are billed to ${payer}.` };
}

export function locateProgram(program: string, workdir: string): string | null {
  const isPath = program !== path.basename(program);
  return which.sync(isPath ? path.resolve(workdir, program) : program, { nothrow: true });
}

/** The tool to name in a suggested command: one that the name mentions, or one that is installed. */
export function suggestedTool(participant = ''): BuiltInTool {
  return (
    toolNames.find((tool) => participant.toLowerCase().includes(tool)) ??
    toolNames.find((tool) => detectTool(tool).path) ??
    'claude'
  );
}

/** A tool's built-in lines, starting with the name that it is installed under. */
export function builtInCommands(
  tool: BuiltInTool,
  options: { mayRunCommands: boolean },
): { read: string; write: string } {
  const { program } = detectTool(tool);
  const { readCommand, writeCommand } = builtInTools[tool];
  return {
    read: readCommand.replace(/^\S+/, program),
    write: writeCommand(options).replace(/^\S+/, program),
  };
}

/** False for a tool that runs commands whenever it implements. */
export function canWithholdCommands(tool: BuiltInTool): boolean {
  const { writeCommand, mayRunCommands } = builtInTools[tool];
  return !mayRunCommands(splitCommand(writeCommand({ mayRunCommands: false })));
}

/** Whether a command for implementing has what `--allow-commands` gives its built-in tool. */
export function allowsCommands(command: string | null): boolean {
  const argv = splitCommand(command ?? '');
  const tool = builtInToolNamed(toolOf(argv));
  if (!tool) return false;

  const { hasAllowance, mayRunCommands } = builtInTools[tool];
  return hasAllowance?.(argv) ?? (canWithholdCommands(tool) && Boolean(mayRunCommands(argv)));
}
