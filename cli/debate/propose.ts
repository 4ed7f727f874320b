import { isProposal } from '@/machines/problem/authors';
import { jsonOption, modelOption, problemArgument, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followAgents } from '../jobs/follow-agents';
import { print, printJson, printNotice, printSection } from '../output';
import { describeProposals } from '../problems/describe';
import { describeNextStep } from '../problems/next-step';
import type { Session } from '../session';

interface Options extends JsonOption {
  model?: string;
}

export function proposeCommand(context: CliContext): DlgCommand {
  return new DlgCommand('propose', context)
    .description('have the primary and each reviewer answer the problem, side by side and blind')
    .addArgument(problemArgument())
    .addOption(modelOption())
    .addOption(jsonOption())
    .examples('dlg propose 3 && dlg go 3')
    .connected(propose);
}

async function propose(session: Session, problemId: number, options: Options): Promise<void> {
  const { api, project } = session;
  const { jobId } = await api.rounds.propose.mutate({ problemId, model: options.model });
  const { outcome } = await followAgents(session, jobId, api, options);
  const problem = await api.problems.get.query({ problemId });
  if (outcome) printNotice(outcome);

  if (options.json) {
    const proposals = problem.alternatives.filter(isProposal).map((proposal) => ({
      ...proposal,
      evidence: problem.evidence.filter(({ alternativeId }) => alternativeId === proposal.id),
    }));
    return printJson({ proposals });
  }
  printSection('Proposals', describeProposals(problem));
  print(`\n${describeNextStep(project, problemId, problem.nextStep)}`);
}
