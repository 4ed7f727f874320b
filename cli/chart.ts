import { Command, InvalidArgumentError, Option } from 'commander';
import { CHART_NAMES, type ChartName } from '@/machines/inspect/wording';
import type { Project } from '@/server/config/project';
import type { CliContext } from './context';
import { print, printError } from './output';

export function chartCommand(context: CliContext): Command {
  const chart = new Option('--chart <name>', 'which chart').choices(CHART_NAMES).default('problem');

  return new Command('chart')
    .description("print a problem's state chart as Mermaid, with its current state marked")
    .argument('<id>', "the problem's number", parseProblemId)
    .addOption(chart)
    .action(async (problemId: number, options: { chart: ChartName }) => {
      print(await mermaidOf(await context.project(), { problemId, chart: options.chart }));
    });
}

function parseProblemId(typed: string): number {
  const digits = /^#?([1-9]\d{0,8})$/.exec(typed.trim())?.[1];
  if (digits) return Number(digits);

  throw new InvalidArgumentError("Give the problem's number, such as 12.");
}

async function mermaidOf(
  project: Project,
  input: { problemId: number; chart: ChartName },
): Promise<string> {
  const { requireLedger } = await import('./backups/backup');
  const { openProjectLedger } = await import('@/server/project-ledger');
  const { createContext } = await import('@/server/trpc/context');
  const { createCallerFactory } = await import('@/server/trpc/procedures');
  const { appRouter } = await import('@/server/trpc/router');

  requireLedger(project);
  const ledger = await openProjectLedger(project, { onBackupError: printError });

  try {
    const api = createCallerFactory(appRouter)(await createContext(ledger, { channel: 'cli' }));
    return await api.charts.mermaid(input);
  } catch (error) {
    // The router wraps the ledger's own error, which is the one that holds the fix.
    throw error instanceof Error && error.cause ? error.cause : error;
  } finally {
    await ledger.close();
  }
}
