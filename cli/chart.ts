import { Command, Option } from 'commander';
import { CHART_NAMES, type ChartName } from '@/machines/inspect/wording';
import { problemArgument } from './arguments';
import type { CliContext } from './context';
import { print } from './output';

export function chartCommand(context: CliContext): Command {
  const chart = new Option('--chart <name>', 'which chart').choices(CHART_NAMES).default('problem');

  return new Command('chart')
    .description("print a problem's state chart as Mermaid, with its current state marked")
    .addArgument(problemArgument())
    .addOption(chart)
    .action((problemId: number, options: { chart: ChartName }) =>
      context.connected(async ({ api }) => {
        print(await api.charts.mermaid.query({ problemId, chart: options.chart }));
      }),
    );
}
