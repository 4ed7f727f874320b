import { readSettings, type Settings } from '@/server/config/settings';
import { loadDossier } from '@/server/debate/dossier';
import { readAnalysis } from '@/server/reading/proposals/read-analysis';
import { readFinal } from '@/server/reading/proposals/read-final';
import type { Analysis, FinalProposal, Reading } from '@/server/reading/proposals/types';
import { recordAnalysis, withCheckedQuotes } from '@/server/debate/record-analysis';
import { recordFinal } from '@/server/debate/record-final';
import { warningsOnRun, type RunFacts } from '@/server/debate/run-warnings';
import { leaveOutAuthor } from '@/server/debate/stand-in';
import { limits } from '@/server/limits';
import type { Caller } from '@/server/problems/caller';
import { problemOf } from '@/server/problems/find';
import type { Output } from '@/server/store/generated/client';
import type { Transaction } from '@/server/store/store';

export type Outcome = { ok: true; warnings: string[] } | { ok: false; cause: string; json: string };

/** Makes an analysis or a final proposal of a stored answer, or of the person's repair of it. */
export async function useOutput(
  { project, store, origin }: Caller,
  output: Output,
  text: string,
  {
    repaired = false,
    keepsQuestions,
    run,
    first,
    settings = readSettings(project),
    workdir = settings.workdir,
  }: {
    repaired?: boolean;
    keepsQuestions?: boolean;
    run?: RunFacts;
    settings?: Settings;
    workdir?: string;
    first?: (tx: Transaction) => Promise<void>;
  } = {},
): Promise<Outcome> {
  const reading = readForStage(output, text);
  if (!reading.ok) return reading;
  const value =
    'solution' in reading.value ? await withCheckedQuotes(workdir, reading.value) : reading.value;
  const warnings = [...warningsOnRun(run, limits.textBytes), ...reading.warnings];

  await store.write(origin, async (tx) => {
    await first?.(tx);
    const dossier = await loadDossier(tx.db, (await problemOf(tx.db, output)).number);

    if ('solution' in value) {
      await recordAnalysis(tx, dossier, { output, value, warnings, repaired }, { keepsQuestions });
      await leaveOutAuthor(tx, settings, dossier, output.author);
    } else await recordFinal(tx, dossier, { output, value, warnings, repaired });
  });
  return { ok: true, warnings };
}

/** Why a stored answer could not be used, and the JSON from which a repair would start. */
export function faultIn(output: Output, text: string): { cause: string; json: string } {
  const reading = readForStage(output, text);
  return reading.ok
    ? { cause: 'It was stored, and then the work was interrupted.', json: text }
    : reading;
}

function readForStage({ stage }: Output, text: string): Reading<Analysis | FinalProposal> {
  return stage === 'finalise' ? readFinal(text) : readAnalysis(text);
}
