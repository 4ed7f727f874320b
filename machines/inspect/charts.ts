import type { Chart, Refusal } from '../chart';
import { cycleChart, type CycleState } from '../cycle/chart';
import * as cycleRules from '../cycle/requirements';
import { problemChart, type ProblemState } from '../problem/chart';
import * as problemRules from '../problem/requirements';
import { roundChart, type RoundState } from '../round/chart';
import * as roundRules from '../round/requirements';
import type { ChartName } from './wording';

/** Where each of a problem's charts stands. */
export interface ChartStates {
  problem: ProblemState;
  round: RoundState;
  cycle: CycleState;
}

export interface InspectedChart {
  chart: Chart;
  needs: Record<string, readonly string[] | undefined>;
  /** The guards that can refuse an event. Every other guard only picks between transitions. */
  requirements: Record<string, Refusal | undefined>;
}

export const INSPECTED: Record<ChartName, InspectedChart> = {
  problem: {
    chart: problemChart,
    needs: problemRules.needs,
    requirements: problemRules.requirements,
  },
  round: { chart: roundChart, needs: roundRules.needs, requirements: roundRules.requirements },
  cycle: { chart: cycleChart, needs: cycleRules.needs, requirements: cycleRules.requirements },
};
