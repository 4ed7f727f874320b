import type { Agent } from '@/server/agents/types';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { proposalsRequested } from '@/server/debate/events';
import { failureOf } from '@/server/jobs/failure';
import { watchingFiles } from '@/server/jobs/read-only-run';
import type { FinishedRun, RunningJob } from '@/server/jobs/types';
import { limits } from '@/server/limits';
import { appendAlternative } from '@/server/problems/alternatives';
import { appendEvidence } from '@/server/problems/evidence';
import { streamOfProblem } from '@/server/problems/find';
import { checkQuotes } from '@/server/problems/quotes/check-quotes';
import type { CheckedQuote } from '@/server/problems/quotes/types';
import { proposalPrompt } from '@/server/prompts/proposal/compose';
import { readProposal } from '@/server/reading/proposals/read-proposal';
import type { Option } from '@/server/reading/proposals/types';
import type { Transaction } from '@/server/store/store';
import { standingForTurn } from './primary';
import { sideBySide } from './side-by-side';

export interface Proposer {
  agent: Agent;
  origin: 'primaryProposal' | 'reviewerProposal';
}

/** Everyone who can be run, but for those whose proposal already stands. */
export function proposersDue(
  { alternatives }: Pick<Dossier, 'alternatives'>,
  primary: Agent | null,
  runners: Agent[],
): Proposer[] {
  const everyone: Proposer[] = [
    ...(primary ? [{ agent: primary, origin: 'primaryProposal' } as const] : []),
    ...runners.map((agent) => ({ agent, origin: 'reviewerProposal' }) as const),
  ];
  return everyone.filter(
    ({ agent, origin }) =>
      !alternatives.some((each) => each.origin === origin && each.author === agent.name),
  );
}

/** Returns a sentence on each that failed, and throws if all did. */
export async function gatherProposals(
  job: RunningJob,
  problemId: number,
  { primary, runners }: { primary: Agent | null; runners: Agent[] },
): Promise<string[]> {
  const dossier = await job.store.read((db) => loadDossier(db, problemId));
  const proposers = proposersDue(dossier, primary, runners);
  if (proposers.length === 0) return [];

  const prompt = proposalPrompt(dossier, await standingForTurn(job, problemId, 'analyse'));
  const stream = streamOfProblem(dossier.problem);
  await job.store.write(job.origin, (tx) =>
    tx.append(proposalsRequested, { stream, data: {}, texts: { prompt } }),
  );

  const failed = await sideBySide(job, proposers, (each) =>
    runProposer(job, dossier, each, prompt),
  );
  if (failed[0] && failed.length === proposers.length) throw failureOf(failed[0].run);
  return failed.map(({ sentence }) => sentence);
}

async function runProposer(
  job: RunningJob,
  { problem, analyses }: Dossier,
  { agent, origin }: Proposer,
  prompt: string,
): Promise<FinishedRun> {
  const order = await watchingFiles({
    agent,
    stage: 'propose',
    prompt,
    round: analyses.length + 1,
    maxAnswerBytes: limits.textBytes,
  });

  const { run } = await job.runAgent(
    order,
    async (tx, _run, proposal?: Option<CheckedQuote>) => {
      if (proposal) await recordProposal(tx, problem, origin, proposal);
    },
    ({ answer }) => ({
      basis: () => Promise.resolve(null),
      async prepare() {
        const proposal = readProposal(answer);
        return { ...proposal, evidence: await checkQuotes(agent.workdir, proposal.evidence) };
      },
    }),
  );
  return run;
}

async function recordProposal(
  tx: Transaction,
  problem: { uid: string },
  origin: Proposer['origin'],
  { title, description, evidence }: Option<CheckedQuote>,
): Promise<void> {
  const alternative = await appendAlternative(tx, problem, { title, description, origin });

  for (const quote of evidence) await appendEvidence(tx, problem, alternative, quote);
}
