import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { initCommand } from '../init/command';
import { rollupCommand, vocabCommand } from './curate';
import { sinceCommand, watchCommand } from './follow';
import { exportCommand, listCommand, showCommand, tailCommand } from './read';
import { closeCommand, createCommand, noteCommand, setCommand } from './write';

const SUBCOMMANDS = [
  createCommand,
  setCommand,
  noteCommand,
  rollupCommand,
  vocabCommand,
  closeCommand,
  listCommand,
  showCommand,
  tailCommand,
  sinceCommand,
  watchCommand,
  exportCommand,
  initCommand,
];

export function logCommand(context: CliContext): DlgCommand {
  const log = new DlgCommand('log', context)
    .description("agents' work logs: progress, evidence and handoffs that outlive a session")
    .examples(
      'dlg log create relay-fix --scope "Fix the retry storm" --require-evidence status=done',
      'dlg log set task-1 status=done --evidence commit:HEAD -m "Test added" --as alice',
      'dlg log show',
      'dlg quickstart --orchestrator',
    );

  for (const subcommand of SUBCOMMANDS) log.addCommand(subcommand(context));
  return log;
}
