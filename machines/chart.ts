import {
  createActor,
  initialTransition,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type MachineContext,
} from 'xstate';
import { z } from 'zod';

export const AUTHORITIES = ['person', 'agent', 'rule', 'timer', 'nobody', 'dlg'] as const;

export type Authority = (typeof AUTHORITIES)[number];

export const uid = z.string().min(1).max(100);

/** A creating event names its subject, and the number that it would like people to see. */
export const created = { uid, number: z.int().positive() };

/** What a chart is told about an event: its data, its id, and on whose authority it happened. */
export interface ChartEvent {
  type: string;
  id: string;
  authority: Authority;
}

export type EventsOf<Schemas extends Record<string, z.ZodType>> = {
  [Type in keyof Schemas]: ChartEvent & { type: Type } & z.infer<Schemas[Type]>;
}[keyof Schemas];

export interface ChartState<Value extends string = string, Context = MachineContext> {
  value: Value;
  context: Context;
}

export interface Refusal {
  /** `stale` when the caller acted on something that has since changed. */
  code?: 'stale' | 'not_found' | 'forbidden' | 'busy';
  reason: string;
  fix: string;
}

export interface Chart<State extends ChartState = ChartState> {
  name: string;
  /** Raised whenever the context's shape or a fold changes; older snapshots are then refolded. */
  version: number;
  machine: AnyStateMachine;
  /** The data of each event type that the chart reads. */
  events: Record<string, z.ZodType>;
  /** Why the chart did not take an event. */
  explain(state: State, event: ChartEvent): Refusal;
}

const initialStates = new WeakMap<object, ChartState>();

export function initialState<State extends ChartState>(chart: Chart<State>): State {
  if (!initialStates.has(chart)) {
    const [snapshot] = initialTransition(chart.machine) as [AnyMachineSnapshot, unknown];
    initialStates.set(chart, persisted(snapshot));
  }
  return initialStates.get(chart) as State;
}

/** A fold goes on from where the last step led, which then need not be restored. */
const lastSnapshots = new WeakMap<object, AnyMachineSnapshot>();

/** Pure: the state after the event, or the reason why there is none. */
export function step<State extends ChartState>(
  chart: Chart<State>,
  state: State,
  event: ChartEvent,
): { state: State } | { refusal: Refusal } {
  const { value, context } = state;
  const last = lastSnapshots.get(chart);
  const snapshot =
    last?.value === value && last.context === context
      ? last
      : (chart.machine.resolveState({ value, context }) as AnyMachineSnapshot);

  // XState ignores an event that it cannot take, so ask first.
  if (!snapshot.can(event)) return { refusal: chart.explain(state, event) };

  const next = chart.machine.transition(
    snapshot,
    event,
    inertScopeOf(chart.machine),
  ) as AnyMachineSnapshot;
  lastSnapshots.set(chart, next);
  return { state: persisted(next) };
}

type Scope = Parameters<AnyStateMachine['transition']>[2];

const inertScopes = new WeakMap<AnyStateMachine, Scope>();

/**
 * XState's public `transition()` makes an actor and such a scope for every call. With it, refolding
 * a ledger takes about a quarter more processor time. A pure chart spawns and sends nothing, so
 * one scope serves for all its steps. The actor never starts.
 */
function inertScopeOf(machine: AnyStateMachine): Scope {
  const known = inertScopes.get(machine);
  if (known) return known;

  const self = createActor(machine);
  const ignore = (): void => undefined;
  const scope: Scope = {
    self,
    system: self.system,
    id: self.id,
    sessionId: self.sessionId,
    actionExecutor: ignore,
    defer: ignore,
    emit: ignore,
    logger: ignore,
    stopChild: ignore,
  };
  inertScopes.set(machine, scope);
  return scope;
}

/**
 * What `getPersistedSnapshot` gives for a chart without children or history. That walks the whole
 * context in search of actors, so each step would cost more than the one before.
 */
function persisted<State extends ChartState>(snapshot: AnyMachineSnapshot): State {
  const { status, value, context } = snapshot as ChartState & { status: string };
  return { status, value, historyValue: {}, context, children: {} } as ChartState as State;
}
