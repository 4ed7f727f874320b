import { Argument, InvalidArgumentError, Option } from 'commander';
import { idIn, jsonOption, parseId } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';
import type { AuditSubject } from './audit';

export function auditCommand(context: CliContext): DlgCommand {
  const acm = new Option('--acm', 'print every ACM ledger entry, as JSON Lines');

  return new DlgCommand('audit', context)
    .description('list what was done or refused, on whose authority, and why')
    .addArgument(new Argument('[id]', "a problem's number or a job's id").argParser(parseSubject))
    .option('-n, --limit <count>', 'how many of the latest rows', parseId, 50)
    .addOption(new Option('--all', 'every row').conflicts('limit'))
    .option('--without-me', 'only what was decided instead of you, or is not attributed')
    .option('-f, --follow', 'print oldest first, and go on as rows are added')
    .addOption(jsonOption())
    .addOption(new Option('--otel', 'print OTLP/JSON logs; nothing is sent').conflicts('json'))
    .addOption(acm.conflicts(['json', 'otel', 'follow', 'withoutMe', 'limit']))
    .examples(
      'dlg audit',
      'dlg audit 3 --all',
      'dlg audit --without-me --follow',
      'dlg audit 3 --acm > ledger.jsonl',
    )
    .connected(lazy(async () => (await import('./audit')).audit));
}

function parseSubject(typed: string): AuditSubject {
  if (/^[0-9a-f]{12}$/i.test(typed.trim())) return { jobId: typed };

  const problemId = idIn(typed);
  if (problemId !== undefined) return { problemId };
  throw new InvalidArgumentError("Give a problem's number, such as 12, or a job's id.");
}
