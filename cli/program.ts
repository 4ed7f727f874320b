import type { Command } from 'commander';
import { version } from '../package.json';
import { adrCommand } from './adr/command';
import { agentCommand } from './agent/command';
import { auditCommand } from './audit/command';
import { backupCommand, restoreCommand } from './backups/commands';
import { bundleCommand, replayCommand } from './bundles/commands';
import { chartCommand } from './chart';
import { checkCommand } from './check';
import { configCommand } from './config/command';
import { createCliContext, type CliContext } from './context';
import { exportCommand, importCommand } from './data/commands';
import { debateCommands } from './debate/commands';
import { decisionCommands } from './decisions/commands';
import { demoCommand } from './demo/command';
import { DlgCommand } from './dlg-command';
import { doctorCommand } from './doctor';
import { initCommand } from './init/command';
import { jobCommands } from './jobs/commands';
import { keysCommand, openCommand } from './keys/commands';
import { logCommand } from './logs/command';
import { mcpCommand } from './mcp';
import { memoryCommands } from './memory/commands';
import { elenCommands } from './memory/elen';
import { modelsCommand } from './models';
import { problemCommands } from './problems/commands';
import { pruneCommand } from './prune';
import { quickstartCommand } from './quickstart/command';
import { redactCommand } from './redact/command';
import { serveCommand } from './serve/command';
import { pushCommand, syncCommand } from './sync/commands';
import { rebuildCommand, verifyCommand } from './verify/commands';

/**
 * Every command, in the order of `dlg --help`.
 * Each imports whatever is heavy with `import()`, so that start-up stays quick.
 */
function commandGroups(context: CliContext): Record<string, Command[]> {
  return {
    'Getting started:': [
      demoCommand(),
      initCommand(context),
      serveCommand(context),
      openCommand(context),
      doctorCommand(context),
    ],
    'Problems:': [...problemCommands(context), chartCommand(context)],
    'The debate:': debateCommands(context),
    'Your decisions, which need a terminal or DLG_KEY:': decisionCommands(context),
    'Jobs:': jobCommands(context),
    'The memory of decisions:': [
      ...memoryCommands(context),
      adrCommand(context),
      checkCommand(context),
    ],
    'Settings:': [configCommand(context), modelsCommand(context), keysCommand(context)],
    'The audit trail:': [
      auditCommand(context),
      verifyCommand(context),
      bundleCommand(context),
      replayCommand(context),
      agentCommand(context),
    ],
    'Sharing the ledger:': [
      syncCommand(context),
      pushCommand(context),
      exportCommand(context),
      importCommand(context),
    ],
    'Looking after the ledger:': [
      backupCommand(context),
      restoreCommand(context),
      rebuildCommand(context),
      redactCommand(context),
      pruneCommand(context),
    ],
    'For agents:': [quickstartCommand(context), mcpCommand(context), logCommand(context)],
    "decisiontrail's tools, for agents:": elenCommands(context),
  };
}

export function createProgram(): { program: Command; context: CliContext } {
  const context = createCliContext(() => program.opts<{ dir?: string }>().dir);
  const program: Command = new DlgCommand('dlg', context)
    .description('Settle engineering decisions with several AI agents, and keep the record.')
    .version(`dlg ${version}`)
    .option('--dir <path>', "the project's folder (default: found from the current folder)")
    .examples(
      'dlg serve',
      'dlg new "Order emails go out twice" && dlg analyse 1',
      'dlg handoff 1 gemini | pbcopy',
      'pbpaste | dlg review 1 gemini',
      'dlg show 1',
    );

  for (const [heading, commands] of Object.entries(commandGroups(context))) {
    program.commandsGroup(heading);
    for (const command of commands) program.addCommand(command);
  }
  program.commandsGroup('Help:').helpCommand(true);

  applyConventions(program);
  return { program, context };
}

/** Commander passes no settings on to a command that is built elsewhere and then added. */
function applyConventions(command: Command): void {
  command
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .configureHelp({ showGlobalOptions: true });
  command.commands.forEach(applyConventions);
}
