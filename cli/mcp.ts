import { Command, InvalidArgumentError } from 'commander';
import { DEFAULT_TOOL_SETS, TOOL_SETS, type ToolSet } from '@/mcp/set-names';
import type { CliContext } from './context';
import { memoryProject } from './memory/memory-project';

interface McpOptions {
  tools?: ToolSet[];
  notInRuns?: boolean;
}

export function mcpCommand(context: CliContext): Command {
  return new Command('mcp')
    .description("serve the ledger's tools to an agent, by MCP over stdio; none of them decides")
    .option(
      '--tools <sets>',
      `the sets to offer (default: ${DEFAULT_TOOL_SETS.join(',')})`,
      readSets,
    )
    .option('--not-in-runs', 'offer no tool to an agent that dlg itself has started')
    .addHelpText(
      'after',
      `
Tool sets:
  review     list problems, read a status or a handoff, add a reply or a note
  challenge  have the reviewers attack a plan or a diff
  propose    create a problem, add an alternative or evidence
  brief      read an approved brief
  memory     search this project's decisions, and read one
  logs       keep, read and wait on work logs
  elen       decisiontrail's ten tools; outside a project they use your own ledger

Examples:
  claude mcp add dlg -- dlg mcp
  codex mcp add dlg -- dlg mcp --tools review`,
    )
    .action(async ({ tools = DEFAULT_TOOL_SETS, notInRuns }: McpOptions) => {
      // MCP servers are outside an agent's sandbox, and even reading a handoff is recorded.
      const { isInReadOnlyRun } = await import('@/server/config/run-mark');
      const sets = isInReadOnlyRun() || (notInRuns && (await isInRun(context))) ? [] : tools;
      const { serveMcp } = await import('@/mcp/stdio');
      await serveMcp(sets, (anywhere) => (anywhere ? memoryProject(context) : context.project()));
    });
}

/** A plugin is loaded in our own runs too, where a reviewer could read the others or start more. */
async function isInRun(context: CliContext): Promise<boolean> {
  const { isInsideRun } = await import('@/server/config/inside-run');
  return isInsideRun(await context.project());
}

function readSets(typed: string, earlier: ToolSet[] = []): ToolSet[] {
  const names: string[] = typed.toLowerCase().match(/[^\s,;]+/g) ?? [];
  if (names.length > 0 && names.every(isToolSet)) return [...earlier, ...names];

  throw new InvalidArgumentError(`Choose from ${TOOL_SETS.join(', ')}.`);
}

function isToolSet(name: string): name is ToolSet {
  return TOOL_SETS.some((known) => known === name);
}
