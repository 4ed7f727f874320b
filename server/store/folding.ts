import { step, type Chart, type ChartEvent, type ChartState, type Refusal } from '@/machines/chart';
import type { LoggedEvent } from './event';
import { projectionsOf, type Projection, type StateOf } from './projection';
import { routeOf } from './routes';
import type { Rows } from './rows';
import { loadState, saveState, toChartEvent } from './snapshots';

/** One stream being folded. Its charts' states stay in memory until they are saved. */
export class Folding {
  readonly #own: Projection[];
  readonly #states = new Map<Chart, ChartState>();
  readonly #stepped = new Set<Chart>();
  #last: LoggedEvent | undefined;

  constructor(
    private readonly rows: Rows,
    private readonly projections: Projection[],
    private readonly stream: string,
  ) {
    this.#own = projectionsOf(projections, stream);
  }

  /** Steps the charts and updates the rows. If any chart refuses the event, nothing changes. */
  async take(event: LoggedEvent): Promise<Refusal | null> {
    const { charts, projectors } = routeOf(this.projections, event);
    const next: [Chart, ChartState][] = [];
    let told: ChartEvent | undefined;

    for (const chart of charts) {
      const before = this.#states.get(chart) ?? (await this.#stateOf(chart));
      const result = step(chart, before, (told ??= toChartEvent(event)));
      if ('refusal' in result) return result.refusal;

      const { value, context } = result.state;
      if (value !== before.value || context !== before.context) next.push([chart, result.state]);
    }
    for (const [chart, state] of next) {
      this.#states.set(chart, state);
      this.#stepped.add(chart);
    }

    for (const project of projectors) await project(this.rows, event, this.#stateOf);
    this.#last = event;
    return null;
  }

  /** Like `take`, for an event that has happened and so cannot be refused. True if it applies. */
  async replay(event: LoggedEvent, isOverruled = false): Promise<boolean> {
    if (!isOverruled && !(await this.take(event))) return true;

    for (const project of routeOf(this.projections, event).whenRefused) {
      await project(this.rows, event, this.#stateOf);
    }
    return false;
  }

  async finish(): Promise<void> {
    await this.save();
    for (const { afterFold } of this.#own) if (afterFold) await afterFold(this.rows, this.stream);
  }

  /** Writes what only the last event decides. */
  async save(): Promise<void> {
    for (const { afterLast } of this.#own) {
      if (afterLast && this.#last) await afterLast(this.rows, this.#last, this.#stateOf);
    }
    for (const chart of this.#stepped) {
      await saveState(this.rows, chart, this.stream, await this.#stateOf(chart));
    }
  }

  readonly #stateOf: StateOf = async <State extends ChartState>(chart: Chart<State>) => {
    if (!this.#states.has(chart)) {
      this.#states.set(chart, await loadState(this.rows, chart, this.stream));
    }
    return this.#states.get(chart) as State;
  };
}
