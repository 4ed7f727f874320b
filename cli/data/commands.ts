import { Option } from 'commander';
import { yesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';
import type { ImportOptions } from './import';

export function exportCommand(context: CliContext): DlgCommand {
  return new DlgCommand('export', context)
    .description('write the whole ledger as JSON Lines, without settings or commands')
    .option('--out <file>', 'write to a new file instead of standard output')
    .addOption(
      new Option('--format <format>', "log loses nothing; dlg is the Go program's format 1")
        .choices(['log', 'dlg'])
        .default('log'),
    )
    .inProject(lazy(async () => (await import('./export')).exportTo));
}

export function importCommand(context: CliContext): DlgCommand {
  return new DlgCommand('import', context)
    .description("add an export, a folder of ADRs or the Go program's ledger.db to the ledger")
    .argument(
      '<path>',
      'a folder or a Markdown file holds ADRs; any other file is told by its content',
    )
    .option('--slug <slug>', "another name for the work log in chit's export")
    .option('--dry-run', 'say what it would do, and change nothing')
    .option('--json', 'print the report as JSON')
    .addOption(yesOption())
    .examples('dlg import docs/adr --dry-run', 'dlg import ledger.jsonl')
    .action(async (file: string, options: ImportOptions) => {
      const { suitsUserLedger, importToUserLedger } = await import('../memory/import-outside');
      if (await suitsUserLedger(context, file)) return importToUserLedger(context, file, options);

      const { importFrom } = await import('./import');
      await importFrom(await context.project(), file, options);
    });
}
