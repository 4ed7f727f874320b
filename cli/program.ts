import type { Command } from 'commander';
import { version } from '../package.json';
import { adrCommand } from './adr/command';
import { agentCommand } from './agent/command';
import { auditCommand } from './audit/command';
import { backupCommand, restoreCommand } from './backups/commands';
import { bundleCommand, replayCommand } from './bundles/commands';
import { challengeCommand } from './challenge/command';
import { chartCommand } from './chart';
import { checkCommand } from './check';
import { configCommand } from './config/command';
import { createCliContext, type CliContext } from './context';
import { exportCommand, importCommand } from './data/commands';
import { cycleCommand } from './debate/cycle';
import { analyseCommand, finaliseCommand } from './debate/primary';
import { proposeCommand } from './debate/propose';
import { handoffCommand, parseCommand, reviewCommand } from './debate/replies';
import { runCommand } from './debate/run';
import { answerCommand } from './decisions/answer';
import { approveCommand } from './decisions/approve';
import { mergeCommand, resolveCommand, ruleCommand } from './decisions/board';
import { conflictsCommand, keepCommand } from './decisions/conflicts';
import { decideCommand } from './decisions/decide';
import { placeCommand, refileCommand } from './decisions/place';
import { deferCommand, selectCommand } from './decisions/select';
import { demoCommand } from './demo/command';
import { DlgCommand } from './dlg-command';
import { doctorCommand } from './doctor';
import { goCommand } from './go/command';
import { hookCommand } from './hook/command';
import { initCommand } from './init/command';
import { jobCommands } from './jobs/commands';
import { keysCommand, openCommand } from './keys/commands';
import { logCommand } from './logs/command';
import { mcpCommand } from './mcp';
import { domainCommand } from './memory/domain';
import { elenCommands } from './memory/elen';
import { governsCommand } from './memory/governs';
import { recordCommand } from './memory/record';
import { recordsCommand } from './memory/records';
import { revisitCommand } from './memory/revisit';
import { whyCommand } from './memory/why';
import { modelsCommand } from './models';
import { briefCommand } from './problems/brief';
import { costCommand } from './problems/cost';
import { listCommand } from './problems/list';
import { moveCommand } from './problems/move';
import { newCommand } from './problems/new';
import { noteCommand } from './problems/note';
import { showCommand } from './problems/show';
import { statusCommand } from './problems/status';
import { pruneCommand } from './prune';
import { quickstartCommand } from './quickstart/command';
import { redactCommand } from './redact/command';
import { searchCommand } from './search/command';
import { serveCommand } from './serve/command';
import { pushCommand, syncCommand } from './sync/commands';
import { rebuildCommand, verifyCommand } from './verify/commands';
import { applyCommand, discardCommand } from './work/apply';
import { copyCommand } from './work/copy';
import { diffCommand } from './work/diff';
import { acceptCommand, fixCommand } from './work/fix';
import { implementCommand } from './work/implement';
import { revertCommand } from './work/revert';
import { commentCommand, reviewWorkCommand } from './work/review';

/**
 * Every command, in the order of `dlg --help`.
 * Each imports whatever is heavy with `import()`, so that start-up stays quick.
 */
const COMMAND_GROUPS: Record<string, ((context: CliContext) => Command | Command[])[]> = {
  'Getting started:': [
    challengeCommand,
    goCommand,
    demoCommand,
    initCommand,
    serveCommand,
    openCommand,
    doctorCommand,
  ],
  'Problems:': [
    newCommand,
    listCommand,
    searchCommand,
    statusCommand,
    showCommand,
    noteCommand,
    briefCommand,
    diffCommand,
    costCommand,
    chartCommand,
  ],
  'The debate, step by step:': [
    proposeCommand,
    analyseCommand,
    handoffCommand,
    reviewCommand,
    parseCommand,
    runCommand,
    cycleCommand,
    finaliseCommand,
  ],
  'Your decisions, which need a terminal or DLG_KEY:': [
    answerCommand,
    placeCommand,
    refileCommand,
    ruleCommand,
    resolveCommand,
    mergeCommand,
    selectCommand,
    deferCommand,
    approveCommand,
    decideCommand,
    moveCommand,
    keepCommand,
  ],
  'The work, which needs a terminal or DLG_KEY too:': [
    implementCommand,
    reviewWorkCommand,
    commentCommand,
    fixCommand,
    acceptCommand,
    applyCommand,
    discardCommand,
    revertCommand,
  ],
  'Jobs:': [jobCommands],
  'The memory of decisions:': [
    whyCommand,
    recordsCommand,
    recordCommand,
    revisitCommand,
    domainCommand,
    governsCommand,
    adrCommand,
    checkCommand,
  ],
  'Settings:': [configCommand, modelsCommand, keysCommand],
  'The audit trail:': [auditCommand, verifyCommand, bundleCommand, replayCommand],
  'Sharing the ledger:': [syncCommand, pushCommand, conflictsCommand, exportCommand, importCommand],
  'Looking after the ledger:': [
    backupCommand,
    restoreCommand,
    rebuildCommand,
    redactCommand,
    pruneCommand,
    copyCommand,
  ],
  'For agents:': [quickstartCommand, agentCommand, mcpCommand, hookCommand, logCommand],
  "decisiontrail's tools, for agents:": [elenCommands],
};

/** Agents run these all day, and making every other command would take a tenth of their time. */
const QUICK_COMMANDS = new Map<string | undefined, (context: CliContext) => Command>([
  ['note', noteCommand],
  ['status', statusCommand],
  ['show', showCommand],
  ['search', searchCommand],
  ['why', whyCommand],
  ['log', logCommand],
]);

/** If `typed` names a quick command, the program has only that one. */
export function createProgram(typed: string[] = []): { program: Command; context: CliContext } {
  const context = createCliContext(() => program.opts<{ dir?: string }>().dir);
  const program: Command = new DlgCommand('dlg', context)
    .description('Settle engineering decisions with several AI agents, and keep the record.')
    .version(`dlg ${version}`)
    .option('--dir <path>', "the project's folder (default: found from the current folder)")
    .examples(
      'dlg challenge PLAN.md',
      'dlg go "Order emails go out twice" --propose',
      'dlg diff 1 && dlg accept 1',
      'dlg why src/worker.js:2',
      'dlg agent install claude',
      'dlg serve',
    );

  const quick = QUICK_COMMANDS.get(typed[0] === '--dir' ? typed[2] : typed[0]);
  if (quick) program.addCommand(quick(context));
  else addEveryCommand(program, context);

  applyConventions(program);
  return { program, context };
}

function addEveryCommand(program: Command, context: CliContext): void {
  for (const [heading, makers] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const command of makers.flatMap((make) => make(context))) program.addCommand(command);
  }
  program.commandsGroup('Help:').helpCommand(true);
}

/** Commander passes no settings on to a command that is built elsewhere and then added. */
function applyConventions(command: Command): void {
  command
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .configureHelp({ showGlobalOptions: true });
  command.commands.forEach(applyConventions);
}
