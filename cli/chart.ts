import { Option } from 'commander';
import { CHART_NAMES, type ChartName } from '@/machines/inspect/wording';
import { problemArgument } from './arguments';
import type { CliContext } from './context';
import { DlgCommand } from './dlg-command';
import { print } from './output';

export function chartCommand(context: CliContext): DlgCommand {
  const chart = new Option('--chart <name>', 'which chart').choices(CHART_NAMES).default('problem');

  return new DlgCommand('chart', context)
    .description("print a problem's state chart as Mermaid, with its current state marked")
    .addArgument(problemArgument())
    .addOption(chart)
    .connected(async ({ api }, problemId: number, options: { chart: ChartName }) => {
      print(await api.charts.mermaid.query({ problemId, chart: options.chart }));
    });
}
