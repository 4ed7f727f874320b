import { problemTags } from '@/machines/problem/chart';
import { appendAlternative, testimonyOf } from '@/server/problems/alternatives';
import { isContested } from '@/server/problems/contested';
import { streamOfProblem } from '@/server/problems/find';
import { selectAlternative } from '@/server/problems/selection';
import type { Transaction } from '@/server/store/store';
import { withRealNames } from './aliases';
import type { Dossier } from './dossier';
import { finalRecorded, primaryStarted } from './events';
import { promptBehind } from './outputs';
import { recordOvertaken } from './passed-questions';
import type { FinalProposal } from '@/server/reading/proposals/types';
import type { ReadOutput } from './record-analysis';
import { sameProposal } from './wording';

/** Why a final proposal is selected, when it gives no reason of its own. */
export const FINAL_RATIONALE = 'It is the final proposal, written from the settled points.';

/**
 * Adds the final proposal as an alternative. It is selected only if the person asked for it, and
 * has neither approved something nor made a choice since asking, and no conflict waits.
 */
export async function recordFinal(
  tx: Transaction,
  dossier: Dossier,
  { output, value, repaired }: ReadOutput<FinalProposal>,
): Promise<{ selected: boolean }> {
  const { problem, state, round, selection, selected } = dossier;
  const final = {
    title: withRealNames(round.context, value.title),
    description: withRealNames(round.context, value.description),
    rationale: withRealNames(round.context, value.rationale),
  };
  const prompt = await promptBehind(tx.db, output);

  const alternative = await appendAlternative(tx, problem, {
    ...final,
    origin: 'final',
    repeats: selected && sameProposal(selected, final) ? selected.uid : null,
    writtenBy: output.author,
  });
  await tx.append(finalRecorded, {
    stream: streamOfProblem(problem),
    data: {
      consumed: prompt?.consumed ?? [],
      asOf: prompt?.asOf ?? round.context.lastChange,
      output: output.uid,
      alternative: alternative.uid,
      repaired,
    },
    origin: testimonyOf(output.author),
  });
  await recordOvertaken(tx, dossier);

  const choseMeanwhile =
    selection && prompt && selection.depth > (await askedAt(tx, problem, prompt));
  const isChoosing = problemTags.has(state.value, 'choosing') && !choseMeanwhile;
  if (tx.origin.authority !== 'person' || !isChoosing || (await isContested(tx.rows, problem)))
    return { selected: false };

  await selectAlternative(tx, {
    problemId: problem.number,
    alternativeId: alternative.number,
    rationale: final.rationale || FINAL_RATIONALE,
    fromFinal: true,
  });
  return { selected: true };
}

/** The depth at which the proposal was asked for. A job writes its prompt only once it runs. */
async function askedAt(
  { db }: Transaction,
  problem: { uid: string },
  { depth, byHand }: { depth: number; byHand: boolean },
): Promise<number> {
  const where = {
    stream: streamOfProblem(problem),
    type: primaryStarted.type,
    depth: { lt: depth },
  };
  const started = byHand ? null : await db.event.findFirst({ where, orderBy: { depth: 'desc' } });
  return started?.depth ?? depth;
}
