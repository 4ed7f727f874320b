import type { Chart, Refusal } from '../chart';
import { problemChart, type ProblemState } from '../problem/chart';
import * as problemRules from '../problem/requirements';
import { roundChart, type RoundState } from '../round/chart';
import * as roundRules from '../round/requirements';
import type { ChartName } from './wording';

/** Where both of a problem's charts stand. */
export interface ChartStates {
  problem: ProblemState;
  round: RoundState;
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
};
