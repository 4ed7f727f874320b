import { Argument, InvalidArgumentError } from 'commander';
import { jsonOption, parseId } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';

export function adrCommand(context: CliContext): DlgCommand {
  const exportCommand = new DlgCommand('export', context)
    .description('write approved decisions as MADR files, overwriting nobody’s work')
    .addArgument(
      new Argument('[id]', "the problem's number (default: all)").argParser(parseProblem),
    )
    .option('--out <folder>', "where to write (default: the project's ADRs, or docs/decisions)")
    .addOption(jsonOption())
    .examples('dlg adr export', 'dlg adr export 3 --out docs/adr')
    .inProject(lazy(async () => (await import('./export')).exportAdrs));

  return new DlgCommand('adr', context)
    .description('export decisions as architecture decision records; `import` reads them')
    .addCommand(exportCommand);
}

/** Search and the records list give a problem's id as `p-12`. */
function parseProblem(typed: string): number {
  if (!/^d-\d+$/i.test(typed)) return parseId(typed.replace(/^p-/i, ''));
  throw new InvalidArgumentError('Only approved problems are exported. Revisit it to make it one.');
}
