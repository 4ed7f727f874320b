import {
  asMeOption,
  jsonOption,
  modelOption,
  problemArgument,
  type JsonOption,
} from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followJob } from '../jobs/follow';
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
    .connected(async (session, problemId: number, { model }: Options) => {
      const { jobId } = await session.api.primary.analyse.mutate({ problemId, model });
      await followJob(session, jobId, session.api);
      await printResult(session, jobId);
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

      await followJob(session, jobId, api);
      await (options.json ? printResult(session, jobId) : printStatus(session, problemId));
    });
}

export async function printResult({ api }: Session, jobId: string): Promise<void> {
  printJson((await api.compat.job.query({ jobId })).result);
}
