import { Argument, Command, Option } from 'commander';
import { BUILT_IN_FOCUSES } from '@/machines/focus';
import type { CliContext } from '../context';
import { parseCount, parseDeadline, parseSeconds } from './arguments';
import type { Target } from './target';

/** An action that imports its verb, and gives it the target, the arguments and the options. */
type Verb = <Typed extends unknown[]>(
  load: () => Promise<(target: Target, ...typed: Typed) => Promise<void> | void>,
) => (...typed: Typed) => Promise<void>;

export function configCommand(context: CliContext): Command {
  const config = new Command('config')
    .description('show or change settings; the only way to set a command')
    .option('--global', 'use the defaults of all projects instead of this project')
    .option('-y, --yes', 'store without asking');

  const target = async (): Promise<Target> =>
    (await import('./target')).targetOf(context, config.opts());
  const verb: Verb =
    (load) =>
    async (...typed) =>
      (await load())(await target(), ...typed);

  config
    .command('show')
    .description('print the effective settings as JSON (--global: the global file)')
    .addOption(new Option('--json').hideHelp())
    .action(verb(async () => (await import('./project-verbs')).show));

  addPrimaryVerbs(config.commandsGroup('Primary:'), verb);
  addReviewerVerbs(config.commandsGroup('Reviewers:'), verb);
  addImplementerVerbs(config.commandsGroup('Other implementers:'), verb);
  addAcpVerbs(config.commandsGroup('Any role:'), verb);
  addModelVerbs(config.commandsGroup('Models:'), verb);
  addRunVerbs(config.commandsGroup('Runs:'), verb);
  addCopyVerbs(config.commandsGroup('The private copy:'), verb);
  return config;
}

function addPrimaryVerbs(config: Command, verb: Verb): void {
  const verbs = (): Promise<typeof import('./primary-verbs')> => import('./primary-verbs');

  config
    .command('use')
    .description('make a built-in tool or a chat window the primary')
    .argument('<tool>', 'a built-in tool, such as claude or codex; or chat')
    .argument('[name]', "the chat window's name")
    .option('--allow-commands', 'let it run commands, such as tests, while it implements')
    .action(verb(async () => (await verbs()).use));

  config
    .command('set-primary <name> <command> [implement-command]')
    .description('make any program that reads a prompt on stdin the primary')
    .action(verb(async () => (await verbs()).setPrimaryCommands));
}

function addReviewerVerbs(config: Command, verb: Verb): void {
  const verbs = (): Promise<typeof import('./reviewer-verbs')> => import('./reviewer-verbs');

  config
    .command('set-runner <name> [command...]')
    .allowUnknownOption()
    .description("run a reviewer automatically; a built-in tool's name gives its read-only line")
    .action(verb(async () => (await verbs()).saveRunner));

  config
    .command('unset-runner <name>')
    .description('return a reviewer to copy and paste')
    .action(verb(async () => (await verbs()).removeRunner));

  config
    .command('approve-runners')
    .description("let inherited runners read this project's files")
    .action(verb(async () => (await verbs()).approveInherited));

  config
    .command('set-focus <name> [focus...]')
    .description(
      `have a reviewer look above all at ${BUILT_IN_FOCUSES.join(', ')} or what you write; nothing clears it`,
    )
    .action(verb(async () => (await verbs()).saveFocus));

  config
    .command('plan-hook')
    .description(
      "whether your agent's plan is sent back by the reviewers, or waits for you in the workspace",
    )
    .addArgument(new Argument('<mode>').choices(['send-back', 'wait']))
    .action(verb(async () => (await verbs()).setPlanHook));

  config
    .command('set-secondaries [names...]')
    .description('replace the list of reviewers')
    .action(verb(async () => (await verbs()).setReviewers));
}

function addImplementerVerbs(config: Command, verb: Verb): void {
  const verbs = (): Promise<typeof import('./implementer-verbs')> => import('./implementer-verbs');

  config
    .command('add-implementer <name> [command]')
    .description("offer another agent when sending; a built-in tool's name gives its line")
    .option('--allow-commands', 'let it run commands, such as tests, while it implements')
    .action(verb(async () => (await verbs()).saveImplementer));

  config
    .command('remove-implementer <name>')
    .description('stop offering an agent when sending')
    .action(verb(async () => (await verbs()).forgetImplementer));
}

function addAcpVerbs(config: Command, verb: Verb): void {
  config
    .command('set-acp')
    .allowUnknownOption()
    .description('give a role to any agent that speaks the Agent Client Protocol')
    .addArgument(new Argument('<role>').choices(['primary', 'reviewer', 'implementer']))
    .argument('<name>', 'what to call it')
    .argument('<command...>', 'what starts it, such as "copilot --acp" or "goose acp"')
    .option('--allow-commands', 'let it run commands, such as tests, while it implements')
    .action(verb(async () => (await import('./acp-verbs')).setAcpAgent));
}

function addModelVerbs(config: Command, verb: Verb): void {
  const verbs = (): Promise<typeof import('./model-verbs')> => import('./model-verbs');

  config
    .command('set-default-model')
    .description("choose the primary's model for a stage")
    .addArgument(new Argument('<stage>').choices(['analyse', 'implement']))
    .argument('<key>', 'a listed model, or "none" for the bare command')
    .action(verb(async () => (await verbs()).setDefaultModel));

  config
    .command('add-model <key> <label> <context> [args...]')
    .description("save a preset; the program's own arguments go after --")
    .option('--model <id>', "the tool's name for the model")
    .option('--context <size>', '200k or 1m')
    .option('--effort <level>', 'such as low, medium or high')
    .option('--tool <tool>', "whose preset (default: the primary's)")
    .action(verb(async () => (await verbs()).addModel));

  config
    .command('remove-model <key>')
    .description('remove a saved preset')
    .action(verb(async () => (await verbs()).removeModel));

  config
    .command('init-models')
    .description('copy the built-in presets into the settings file, to edit them there')
    .argument('[tool]', "whose presets (default: the primary's)")
    .action(verb(async () => (await verbs()).initModels));

  config
    .command('set-model-list <command>')
    .description("list the primary's models with a program of yours")
    .action(verb(async () => (await verbs()).setModelList));

  config
    .command('unset-model-list')
    .description("go back to the tool's own list")
    .action(verb(async () => (await verbs()).unsetModelList));
}

function addRunVerbs(config: Command, verb: Verb): void {
  const verbs = (): Promise<typeof import('./project-verbs')> => import('./project-verbs');

  config
    .command('set-workdir <folder>')
    .description('choose the folder that agents run in')
    .action(verb(async () => (await verbs()).setWorkdir));

  config
    .command('codex-folder')
    .description('let a bare `codex exec` analyse outside git (plain), or not (git)')
    .addArgument(new Argument('<mode>').choices(['git', 'plain']))
    .action(verb(async () => (await verbs()).setCodexFolder));

  config
    .command('set-check <command>')
    .description('add a command that runs after each implementation')
    .action(verb(async () => (await verbs()).addCheck));

  config
    .command('unset-check [command]')
    .description('remove one check, or all of them')
    .action(verb(async () => (await verbs()).removeCheck));

  config
    .command('set-notify <command>')
    .description('run a command when you are needed or a run ends; it gets JSON on stdin')
    .action(verb(async () => (await verbs()).setNotify));

  config
    .command('unset-notify')
    .description('remove that command')
    .action(verb(async () => (await verbs()).unsetNotify));

  config
    .command('set-timeout')
    .description('limit how long one run may take')
    .addArgument(new Argument('<role>').choices(['primary', 'reviewer']))
    .argument('<duration>', 'such as 90s, 30m or 1h30m', parseSeconds)
    .action(verb(async () => (await verbs()).setTimeLimit));

  config
    .command('set-deadline')
    .description('let an unanswered question go on with its assumption after a time')
    .argument('<duration>', 'such as 30m, 4h or 2d; or off', parseDeadline)
    .action(verb(async () => (await verbs()).setDeadline));

  config
    .command('set-limit')
    .description('limit the runs at one time, or the runs started without a key in a day')
    .addArgument(new Argument('<limit>').choices(['concurrent-runs', 'keyless-runs']))
    .argument('<count>', 'a whole number', parseCount)
    .action(verb(async () => (await verbs()).setLimit));
}

function addCopyVerbs(config: Command, verb: Verb): void {
  const verbs = (): Promise<typeof import('./copy-verbs')> => import('./copy-verbs');

  config
    .command('implement-in')
    .description('let agents work in a private copy (the default), or in your own files')
    .addArgument(new Argument('<where>').choices(['copy', 'place']))
    .action(verb(async () => (await verbs()).implementIn));

  config
    .command('exclude-from-copy <patterns...>')
    .description('leave paths out of the copy; patterns are as in .gitignore')
    .action(verb(async () => (await verbs()).exclude));

  config
    .command('include-in-copy <pattern>')
    .description('take back such a pattern')
    .action(verb(async () => (await verbs()).include));

  config
    .command('set-copy-setup <command>')
    .description('run a command in the copy before each implementation')
    .action(verb(async () => (await verbs()).setSetup));

  config
    .command('unset-copy-setup')
    .description('run none')
    .action(verb(async () => (await verbs()).unsetSetup));
}
