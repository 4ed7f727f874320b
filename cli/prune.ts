import { InvalidArgumentError } from 'commander';
import { jsonOption, yesOption, type JsonOption, type YesOption } from './arguments';
import type { CliContext } from './context';
import { DlgCommand } from './dlg-command';
import { print, printJson } from './output';
import { askPerson } from './person';

const WHAT_GOES = `This removes old live-output transcripts, checkpoints and unattributed telemetry.
An implementation whose checkpoint has gone can no longer be reverted. The record is not touched.`;

export function pruneCommand(context: CliContext): DlgCommand {
  return new DlgCommand('prune', context)
    .description('remove old transcripts, checkpoints and unattributed telemetry; never the record')
    .option('--older-than <days>', 'their age in days (default: 30)', parseDays)
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg prune', 'dlg prune --older-than 7d')
    .connected(async (session, options: { olderThan?: number } & YesOption & JsonOption) => {
      const api = await askPerson(session, options, 'Prune them?', WHAT_GOES);
      const pruned = await api.retention.prune.mutate({ olderThanDays: options.olderThan });
      if (options.json) return printJson(pruned);

      print(`Transcripts removed: ${pruned.transcripts}`);
      print(`Checkpoints removed: ${pruned.checkpoints}`);
      print(`Unattributed reports removed: ${pruned.unattributedReports}`);
    });
}

function parseDays(typed: string): number {
  const digits = /^(\d{1,5}) ?(d|days?)?$/i.exec(typed.trim())?.[1];
  if (digits !== undefined) return Number(digits);
  throw new InvalidArgumentError('Give a number of days, such as 30 or 30d.');
}
