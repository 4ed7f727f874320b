import { jsonOption, parseLimit } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import type { SearchOptions } from './search';

export function searchCommand(context: CliContext): DlgCommand {
  return new DlgCommand('search', context)
    .description('search problems, alternatives, rulings, replies and records')
    .argument('<query...>', 'any text; words in double quotes must follow each other')
    .option('--all', 'search your other ledgers too')
    .option('--limit <count>', 'the most hits from one ledger', parseLimit, 20)
    .addOption(jsonOption())
    .examples(
      'dlg search shopping carts',
      `dlg search '"exactly once"' --all`,
      'dlg search order_id --json',
    )
    .action(async (words: string[], options: SearchOptions) => {
      const { runSearch } = await import('./search');
      await runSearch(context, words.join(' '), options);
    });
}
