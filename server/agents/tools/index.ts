import { homedir } from 'node:os';
import path from 'node:path';
import { hasAcpWord } from '../acp/access';
import type { Adapter } from '../adapters/adapter';
import type { Agent, Tool } from '../types';
import type { Descriptor } from './descriptor';
import * as list from './list';

export type BuiltInTool = keyof typeof list;

export const builtInTools: Record<BuiltInTool, Descriptor> = list;

export const toolNames = (Object.keys(list) as BuiltInTool[]).sort(
  (a, b) => builtInTools[a].rank - builtInTools[b].rank,
);

export function builtInToolNamed(name: string): BuiltInTool | undefined {
  return toolNames.find((tool) => tool === name.trim().toLowerCase());
}

/** Undefined for a program that is not built in. */
export function descriptorOf(tool: Tool): Descriptor | undefined {
  return Object.hasOwn(builtInTools, tool) ? builtInTools[tool as BuiltInTool] : undefined;
}

/** Which tool a command starts, judged by the name of its program. */
export function toolOf(argv: readonly string[]): BuiltInTool | 'acp' | 'command' {
  const file = path.win32.basename(argv[0] ?? '');
  const program = file.toLowerCase().replace(/\.(exe|cmd)$/, '');
  const isMarked = hasAcpWord(argv);

  const builtIn = toolNames.find((tool) => {
    const { programs, takes } = builtInTools[tool];
    return programs.includes(program) && (takes?.(argv) ?? !isMarked);
  });
  return builtIn ?? (isMarked ? 'acp' : 'command');
}

export function descriptorFor(argv: readonly string[]): Descriptor | undefined {
  return descriptorOf(toolOf(argv));
}

/** Undefined for a plain command. */
export async function adapterOf(tool: Tool): Promise<Adapter | undefined> {
  return tool === 'acp' ? (await import('../adapters/acp')).acp : descriptorOf(tool)?.loadAdapter();
}

/** Refusing permission holds no agent, since the protocol does not make it ask. */
export function readsFromCopy({ tool, onlyReads }: Agent): boolean {
  return Boolean(onlyReads && (tool === 'acp' || descriptorOf(tool)?.runsFolderCode));
}

/** Where to ask a tool for its version, login or models. Above a temporary folder, anyone can write. */
export function folderToAsk(tool: Tool, workdir: string): string {
  return descriptorOf(tool)?.runsFolderCode ? homedir() : workdir;
}

/** Why a command for analyses or reviews could change files, or null if it cannot. */
export function readOnlyWarning(argv: readonly string[]): string | null {
  const descriptor = descriptorFor(argv);
  if (toolOf(argv) === 'acp') {
    return `Nothing holds \`${argv[0]}\` read-only, so it reads from a private copy. That is no sandbox.`;
  }
  if (!descriptor) {
    return `Whether \`${argv[0]}\` leaves files alone cannot be known: it is not a built-in tool.`;
  }

  const gap = descriptor.readOnlyGap(argv);
  return gap && `This ${descriptor.label} command is not read-only: ${gap}.`;
}
