import { Argument, Command } from 'commander';
import { AGENT_NAMES } from '@/machines/agent-names';
import type { PlanningAgent } from '@/server/debate/events';
import { jsonOption, yesOption, type JsonOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';

export function agentCommand(context: CliContext): Command {
  const install = new Command('install')
    .description('add hooks, MCP and a skill, so that its plans are challenged')
    .addArgument(hostArgument())
    .addOption(yesOption())
    .action(async (agent: PlanningAgent, options: YesOption) =>
      (await import('./plugin')).install(context, agent, options),
    );

  const uninstall = new Command('uninstall')
    .description('remove those again')
    .addArgument(hostArgument())
    .addOption(yesOption())
    .action(async (agent: PlanningAgent, options: YesOption) =>
      (await import('./plugin')).uninstall(agent, options),
    );

  const connect = new Command('connect')
    .description('write a settings file with which Claude Code reports its permission decisions')
    .addArgument(agentArgument())
    .addOption(yesOption())
    .addOption(jsonOption())
    .action(async (_agent: string, options: YesOption & JsonOption) => {
      const { connectClaude } = await import('./claude');
      await context.connected((session) => connectClaude(session, options));
    });

  const disconnect = new Command('disconnect')
    .description('remove that file and end its token; what was reported stays')
    .addArgument(agentArgument())
    .addOption(yesOption())
    .action(async (_agent: string, options: YesOption) => {
      const { disconnectClaude } = await import('./claude');
      await context.connected((session) => disconnectClaude(session, options));
    });

  return new Command('agent')
    .description('set up the agents that you start yourself: hooks, or reports for the audit trail')
    .addCommand(install)
    .addCommand(uninstall)
    .addCommand(connect)
    .addCommand(disconnect);
}

function hostArgument(): Argument {
  return new Argument('<agent>', 'which agent').choices(Object.keys(AGENT_NAMES));
}

function agentArgument(): Argument {
  return new Argument('<agent>', 'which agent').choices(['claude']);
}
