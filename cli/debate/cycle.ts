import { Option } from 'commander';
import { jsonOption, modelOption, problemArgument, roundsOption, yesOption } from '../arguments';
import type { JsonOption, YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followAgents } from '../jobs/follow-agents';
import { print } from '../output';
import { askPerson } from '../person';
import { printStatus } from '../problems/status';
import type { Session } from '../session';
import { printResult } from './primary';

interface Options extends JsonOption, YesOption {
  rounds?: number;
  model?: string;
  continue?: boolean;
}

export function cycleCommand(context: CliContext): DlgCommand {
  const goOn = new Option(
    '--continue',
    'go on after a failure, or without the replies that the rounds are waiting for',
  );

  return new DlgCommand('cycle', context)
    .description("run automatic rounds: the reviewers' runners, then the primary")
    .addArgument(problemArgument())
    .addOption(roundsOption())
    .addOption(modelOption())
    .addOption(goOn.conflicts(['rounds', 'model']))
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg cycle 3 --rounds 2', 'dlg cycle 3 --continue')
    .connected(cycle);
}

async function cycle(session: Session, problemId: number, options: Options): Promise<void> {
  const question = `Go on with the rounds of #${problemId}, without any missing reply?`;
  const api = options.continue ? await askPerson(session, options, question) : session.api;

  const { jobId } = options.continue
    ? await api.rounds.continue.mutate({ problemId })
    : await api.rounds.start.mutate({ problemId, rounds: options.rounds, model: options.model });

  const { outcome } = await followAgents(session, jobId, api, options);
  if (options.json) return printResult(session, jobId);

  if (outcome) print(`${outcome}\n`);
  await printStatus(session, problemId);
}
