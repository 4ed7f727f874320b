import { cycleChart, type CycleState } from '@/machines/cycle/chart';
import { roundsAreDue } from '@/machines/cycle/situation';
import { roundChart } from '@/machines/round/chart';
import { streamOfProblem } from '@/server/problems/find';
import { eventTypesIn, subjectOf } from '@/server/store/event';
import { withoutRows, type Projection } from '@/server/store/projection';
import type { Rows } from '@/server/store/rows';
import { loadState } from '@/server/store/snapshots';
import * as events from './events';

export const cycleProjection: Projection = {
  ...withoutRows('problem', eventTypesIn(events)),
  charts: [cycleChart],

  async afterEach(db, event, stateOf) {
    const cycle = await stateOf(cycleChart);
    if (cycle.value === 'idle') return;

    const where = { uid: subjectOf(event) };
    await db.problem.updateMany(
      roundsAreDue(cycle, await stateOf(roundChart))
        ? { where: { ...where, roundsDueSince: null }, data: { roundsDueSince: event.id } }
        : { where, data: { roundsDueSince: null } },
    );
  },

  afterUpgrade: async (tx) => (await import('./upgrade')).takeOverWaitsForAnswers(tx),
};

export function cycleStateOf(db: Rows, problem: { uid: string }): Promise<CycleState> {
  return loadState(db, cycleChart, streamOfProblem(problem));
}
