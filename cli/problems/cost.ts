import type { Outputs } from '@/client/api';
import { plural } from '@/server/wording';
import { jsonOption, lastProblemArgument, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson, printTable } from '../output';

type CostLine = NonNullable<Outputs['compat']['cost']>['total'];

export function costCommand(context: CliContext): DlgCommand {
  return new DlgCommand('cost', context)
    .description("show what a problem's runs cost, by agent and by model")
    .addArgument(lastProblemArgument())
    .addOption(jsonOption())
    .examples('dlg cost 3', 'dlg cost --json')
    .connected(async ({ api }, problemId: number | undefined, { json }: JsonOption) => {
      const cost = await api.compat.cost.query({ problemId });
      if (json) return printJson(cost);
      if (!cost) return print('No agent has run on this problem.');

      printTable([
        ['', '', 'runs', 'cost', 'tokens in', 'tokens out', 'time'],
        ...cost.by_agent.map((line) => rowOf('agent', line)),
        ...cost.by_model.map((line) => rowOf('model', line)),
        rowOf('total', cost.total),
      ]);
      const partial = cost.total.partial_runs;
      if (partial)
        print(`These are lower bounds: ${plural(partial, 'run')} reported only in part.`);
    });
}

/** What was not reported is never shown as zero. */
export function describeCost({ cost_usd, priced, runs }: CostLine): string {
  if (priced === 0) return 'no cost reported';

  const amount = `$${cost_usd.toFixed(cost_usd < 1 ? 4 : 2)}`;
  return priced < runs ? `${amount} (${priced} of ${runs} runs reported)` : amount;
}

function rowOf(kind: string, line: CostLine): string[] {
  const tokens = (count: number): string =>
    line.token_runs > 0 ? count.toLocaleString('en') : '-';

  return [
    kind,
    line.name ?? '',
    line.failed ? `${line.runs} (${line.failed} failed)` : String(line.runs),
    describeCost(line),
    tokens(line.input_tokens),
    tokens(line.output_tokens),
    `${Math.round(line.duration_ms / 1000)} s`,
  ];
}
