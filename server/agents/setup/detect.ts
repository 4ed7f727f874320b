import path from 'node:path';
import which from 'which';
import { builtInTools, type BuiltInTool } from '../tools';

export interface DetectedTool {
  tool: BuiltInTool;
  label: string;
  /** The name that it is installed under, or else its usual one. */
  program: string;
  /** Null when it is not on the PATH. */
  path: string | null;
}

export const toolNames = Object.keys(builtInTools) as BuiltInTool[];

export function builtInToolNamed(name: string): BuiltInTool | undefined {
  return toolNames.find((tool) => tool === name.trim().toLowerCase());
}

/** Looks at the PATH and starts nothing, so it says nothing about logins. */
export function detectTool(tool: BuiltInTool): DetectedTool {
  const { label, programs } = builtInTools[tool];
  const program = programs.find((name) => locateProgram(name, '.')) ?? programs[0] ?? tool;
  return { tool, label, program, path: locateProgram(program, '.') };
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

/** Codex and Cursor have one line for implementing, and it may run commands. */
export function canWithholdCommands(tool: BuiltInTool): boolean {
  const { writeCommand } = builtInTools[tool];
  return writeCommand({ mayRunCommands: false }) !== writeCommand({ mayRunCommands: true });
}
