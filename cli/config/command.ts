import { Argument, Command, Option } from 'commander';
import { TOOLS } from '@/server/agents/types';
import type { CliContext } from '../context';
import { parseCount, parseDeadline, parseSeconds } from './arguments';
import type { PresetOptions } from './model-verbs';
import type { Target } from './target';

type TargetOf = () => Promise<Target>;

export function configCommand(context: CliContext): Command {
  const config = new Command('config')
    .description('show or change settings; the only way to set a command')
    .option('--global', 'use the defaults of all projects instead of this project')
    .option('-y, --yes', 'store without asking');

  const target: TargetOf = async () => {
    const { targetOf } = await import('./target');
    return targetOf(context, config.opts());
  };

  config
    .command('show')
    .description('print the effective settings as JSON (--global: the global file)')
    .addOption(new Option('--json').hideHelp())
    .action(async () => (await import('./project-verbs')).show(await target()));

  addPrimaryVerbs(config.commandsGroup('Primary:'), target);
  addReviewerVerbs(config.commandsGroup('Reviewers:'), target);
  addImplementerVerbs(config.commandsGroup('Other implementers:'), target);
  addModelVerbs(config.commandsGroup('Models:'), target);
  addRunVerbs(config.commandsGroup('Runs:'), target);
  return config;
}

function addPrimaryVerbs(config: Command, target: TargetOf): void {
  const verbs = (): Promise<typeof import('./primary-verbs')> => import('./primary-verbs');

  config
    .command('use')
    .description('make a built-in tool or a chat window the primary')
    .argument('<tool>', `${TOOLS.join(', ')} or chat`)
    .argument('[name]', "the chat window's name")
    .option('--allow-commands', 'let it run commands, such as tests, while it implements')
    .action(async (tool: string, name: string | undefined, flags: { allowCommands?: boolean }) =>
      (await verbs()).use(await target(), tool, { name, ...flags }),
    );

  config
    .command('set-primary <name> <command> [implement-command]')
    .description('make any program that reads a prompt on stdin the primary')
    .action(async (name: string, command: string, implement?: string) =>
      (await verbs()).setPrimaryCommands(await target(), name, command, implement),
    );
}

function addReviewerVerbs(config: Command, target: TargetOf): void {
  const verbs = (): Promise<typeof import('./reviewer-verbs')> => import('./reviewer-verbs');

  config
    .command('set-runner <name> <command>')
    .description("run a reviewer automatically; a built-in tool's name gives its read-only line")
    .action(async (name: string, command: string) =>
      (await verbs()).saveRunner(await target(), name, command),
    );

  config
    .command('unset-runner <name>')
    .description('return a reviewer to copy and paste')
    .action(async (name: string) => (await verbs()).removeRunner(await target(), name));

  config
    .command('approve-runners')
    .description("let inherited runners read this project's files")
    .action(async () => (await verbs()).approveInherited(await target()));

  config
    .command('set-secondaries [names...]')
    .description('replace the list of reviewers')
    .action(async (names: string[]) => (await verbs()).setReviewers(await target(), names));
}

function addImplementerVerbs(config: Command, target: TargetOf): void {
  const verbs = (): Promise<typeof import('./implementer-verbs')> => import('./implementer-verbs');

  config
    .command('add-implementer <name> [command]')
    .description("offer another agent when sending; a built-in tool's name gives its line")
    .option('--allow-commands', 'let it run commands, such as tests, while it implements')
    .action(async (name: string, typed: string | undefined, flags: { allowCommands?: boolean }) =>
      (await verbs()).saveImplementer(await target(), name, { typed, ...flags }),
    );

  config
    .command('remove-implementer <name>')
    .description('stop offering an agent when sending')
    .action(async (name: string) => (await verbs()).forgetImplementer(await target(), name));
}

function addModelVerbs(config: Command, target: TargetOf): void {
  const verbs = (): Promise<typeof import('./model-verbs')> => import('./model-verbs');

  config
    .command('set-default-model')
    .description("choose the primary's model for a stage")
    .addArgument(new Argument('<stage>').choices(['analyse', 'implement']))
    .argument('<key>', 'a listed model, or "none" for the bare command')
    .action(async (stage: 'analyse' | 'implement', key: string) =>
      (await verbs()).setDefaultModel(await target(), stage, key),
    );

  config
    .command('add-model <key> <label> <context> [args...]')
    .description("save a preset; the program's own arguments go after --")
    .option('--model <id>', "the tool's name for the model")
    .option('--context <size>', '200k or 1m')
    .option('--effort <level>', 'such as low, medium or high')
    .addOption(new Option('--tool <tool>', "whose preset (default: the primary's)").choices(TOOLS))
    .action(
      async (
        key: string,
        label: string,
        contextLabel: string,
        raw: string[],
        flags: PresetOptions,
      ) =>
        (await verbs()).addModel(await target(), {
          key,
          label,
          contextLabel,
          rawArguments: raw,
          ...flags,
        }),
    );

  config
    .command('remove-model <key>')
    .description('remove a saved preset')
    .action(async (key: string) => (await verbs()).removeModel(await target(), key));

  config
    .command('init-models')
    .description('copy the built-in presets into the settings file, to edit them there')
    .addArgument(new Argument('[tool]').choices(['claude', 'codex', 'gemini']))
    .action(async (tool?: string) => (await verbs()).initModels(await target(), tool));

  config
    .command('set-model-list <command>')
    .description("list the primary's models with a program of yours")
    .action(async (command: string) => (await verbs()).setModelList(await target(), command));

  config
    .command('unset-model-list')
    .description("go back to the tool's own list")
    .action(async () => (await verbs()).unsetModelList(await target()));
}

function addRunVerbs(config: Command, target: TargetOf): void {
  const verbs = (): Promise<typeof import('./project-verbs')> => import('./project-verbs');

  config
    .command('set-workdir <folder>')
    .description('choose the folder that agents run in')
    .action(async (folder: string) => (await verbs()).setWorkdir(await target(), folder));

  config
    .command('codex-folder')
    .description('let a bare `codex exec` analyse outside git (plain), or not (git)')
    .addArgument(new Argument('<mode>').choices(['git', 'plain']))
    .action(async (mode: 'git' | 'plain') => (await verbs()).setCodexFolder(await target(), mode));

  config
    .command('set-check <command>')
    .description('add a command that runs after each implementation')
    .action(async (command: string) => (await verbs()).addCheck(await target(), command));

  config
    .command('unset-check [command]')
    .description('remove one check, or all of them')
    .action(async (command?: string) => (await verbs()).removeCheck(await target(), command));

  config
    .command('set-timeout')
    .description('limit how long one run may take')
    .addArgument(new Argument('<role>').choices(['primary', 'reviewer']))
    .argument('<duration>', 'such as 90s, 30m or 1h30m', parseSeconds)
    .action(async (role: 'primary' | 'reviewer', seconds: number) =>
      (await verbs()).setTimeLimit(await target(), role, seconds),
    );

  config
    .command('set-deadline')
    .description('let an unanswered question go on with its assumption after a time')
    .argument('<duration>', 'such as 30m, 4h or 2d; or off', parseDeadline)
    .action(async (seconds: number) => (await verbs()).setDeadline(await target(), seconds));

  config
    .command('set-limit')
    .description('limit the runs at one time, or the runs started without a key in a day')
    .addArgument(new Argument('<limit>').choices(['concurrent-runs', 'keyless-runs']))
    .argument('<count>', 'a whole number', parseCount)
    .action(async (limit: 'concurrent-runs' | 'keyless-runs', count: number) =>
      (await verbs()).setLimit(await target(), limit, count),
    );
}
