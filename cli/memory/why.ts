import { jsonOption, parseLimit, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { printJson } from '../output';
import { typedCodePath } from './code-path';

export function whyCommand(context: CliContext): DlgCommand {
  return new DlgCommand('why', context)
    .description('show the standing decisions that govern a file or a folder, nearest first')
    .argument('<path>', 'a file, a folder, or file:line')
    .option('--limit <count>', 'the most decisions to show', parseLimit, 10)
    .addOption(jsonOption())
    .examples('dlg why src/pool.ts', 'dlg why src/pool.ts:42', 'dlg why src --json')
    .connected(
      async ({ api, project }, typed: string, { limit, json }: JsonOption & { limit: number }) => {
        const place = typedCodePath(context, project, typed);
        const why = await api.code.why.query({ place, limit });
        if (json) printJson(why);
        else (await import('./print-why')).printWhy(why);
      },
    );
}
