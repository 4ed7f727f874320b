import {
  asMeOption,
  jsonOption,
  modelOption,
  problemArgument,
  type JsonOption,
} from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followAgents } from '../jobs/follow-agents';
import { printJson } from '../output';
import { askIfClaimed } from '../person';
import { printStatus } from '../problems/status';
import type { Session } from '../session';

interface Options extends JsonOption {
  model?: string;
  asMe?: boolean;
}

export function analyseCommand(context: CliContext): DlgCommand {
  return new DlgCommand('analyse', context)
    .alias('analyze')
    .description('run one round of the primary, and print {replies, round} as JSON')
    .addArgument(problemArgument())
    .addOption(modelOption())
    .addOption(jsonOption().hideHelp())
    .examples('dlg analyse 3 && dlg show 3', 'dlg analyse 3 --model opus')
    .connected(async (session, problemId: number, options: Options) => {
      const { model } = options;
      const { jobId } = await session.api.primary.analyse.mutate({ problemId, model });
      const { id } = await followAgents(session, jobId, session.api, options);
      await printResult(session, id);
    });
}

export function finaliseCommand(context: CliContext): DlgCommand {
  return new DlgCommand('finalise', context)
    .alias('finalize')
    .description('have the primary write the final proposal, as an alternative')
    .addArgument(problemArgument())
    .addOption(modelOption())
    .addOption(asMeOption('select it too'))
    .addOption(jsonOption())
    .examples('dlg finalise 3', 'dlg finalise 3 --as-me')
    .connected(async (session, problemId: number, options: Options) => {
      const question = `Write the final proposal for #${problemId}, and select it?`;
      const api = await askIfClaimed(session, options, question);
      const { jobId } = await api.primary.finalise.mutate({ problemId, model: options.model });

      const { id } = await followAgents(session, jobId, api, options);
      await (options.json ? printResult(session, id) : printStatus(session, problemId));
    });
}

export async function printResult({ api }: Session, jobId: string): Promise<void> {
  printJson((await api.compat.job.query({ jobId })).result);
}
