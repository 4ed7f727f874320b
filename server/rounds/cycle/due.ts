import { dueStep, type Due } from '@/machines/cycle/situation';
import { reviewersOwing } from '@/machines/round/board';
import type { RoundState } from '@/machines/round/chart';
import { primaryOf, reviewersOf } from '@/server/agents/setup/participants';
import type { Settings } from '@/server/config/settings';
import { isContested } from '@/server/problems/contested';
import { problemStateOf } from '@/server/problems/find';
import type { Rows } from '@/server/store/rows';

/** The step that is due, unless it has to be carried to a chat window, which is the person's work. */
export async function dueOn(
  db: Rows,
  settings: Settings,
  problem: { uid: string },
  round: RoundState,
): Promise<Due> {
  const due = dueStep(await problemStateOf(db, problem), round);
  if (due === null || (await isContested(db, problem))) return null;
  if (due !== 'review') return primaryOf(settings)?.kind === 'command' ? due : null;

  const owing = reviewersOwing(round.context).map(({ name }) => name);
  const canRun = reviewersOf(settings).some(
    ({ name, runner }) => runner === 'approved' && owing.includes(name),
  );
  return canRun ? due : null;
}
