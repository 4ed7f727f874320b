import { describe, expect, test } from 'vitest';
import { initialTransition, transition } from 'xstate';
import { getShortestPaths, getSimplePaths } from 'xstate/graph';
import { initialState, step } from '../chart';
import { jobChart, jobMachine, jobTags } from './chart';
import type { JobEvent } from './events';

const request = { type: 'job.queued', kind: 'analyse', problems: ['p'], reviewer: null } as const;

const events = [
  { ...request, authority: 'person' },
  { ...request, authority: 'agent' },
  { type: 'job.started', authority: 'dlg' },
  { type: 'job.cancelRequested', authority: 'person' },
  { type: 'job.cancelRequested', authority: 'agent' },
  { type: 'job.succeeded', authority: 'dlg' },
  { type: 'job.stopped', authority: 'dlg', code: 'agent_failed' },
  { type: 'job.interrupted', authority: 'dlg' },
].map((event) => ({ id: 'e', ...event })) as JobEvent[];

const paths = getSimplePaths(jobMachine, { events }).map((path) => {
  const taken = path.steps.slice(1).map(({ event }) => event);
  return { taken, name: taken.map(({ type, authority }) => `${type} (${authority})`).join(', ') };
});

/** Through JSON after every event, as the store keeps it. */
function replay(taken: JobEvent[]) {
  return taken.reduce((state, event) => {
    const result = step(jobChart, state, event);
    if ('refusal' in result) throw new Error(result.refusal.reason);
    return JSON.parse(JSON.stringify(result.state));
  }, initialState(jobChart));
}

test('every state can be reached', () => {
  const reached = getShortestPaths(jobMachine, { events }).map((path) => path.state.value);
  expect(new Set(reached)).toEqual(new Set(Object.keys(jobMachine.states)));
});

test('nothing happens to a job before it is requested', () => {
  for (const event of events.filter(({ type }) => type !== 'job.queued')) {
    expect(step(jobChart, initialState(jobChart), event)).toMatchObject({
      refusal: { code: 'not_found' },
    });
  }
});

describe.each(paths.filter(({ taken }) => taken.length > 0))('after $name', ({ taken }) => {
  const state = replay(taken);
  const wasCancelled = taken.some(({ type }) => type === 'job.cancelRequested');

  test('the state tells what happened', () => {
    const expected = {
      'job.queued': 'queued',
      'job.started': 'running',
      'job.cancelRequested': 'cancelling',
      'job.succeeded': 'done',
      'job.stopped': wasCancelled ? 'cancelled' : 'failed',
      'job.interrupted': 'interrupted',
    };
    expect(state.value).toBe(expected[taken.at(-1).type]);
  });

  test('only what the rules allow is taken, and the rest is refused with a reason', () => {
    for (const event of events) {
      const allowed = {
        'job.queued': false,
        'job.started': state.value === 'queued',
        'job.cancelRequested': event.authority === 'person' || taken[0].authority !== 'person',
      };
      const refused = { refusal: { reason: expect.any(String), fix: expect.any(String) } };
      const isAllowed = !jobTags.has(state.value, 'ended') && (allowed[event.type] ?? true);

      expect(step(jobChart, state, event)).toMatchObject(isAllowed ? { state: {} } : refused);
    }
  });
});

test('a state is stored exactly as XState would persist it', () => {
  const [start] = initialTransition(jobMachine);
  const [queued] = transition(jobMachine, start, events[0]);

  expect(JSON.stringify(step(jobChart, initialState(jobChart), events[0]))).toBe(
    JSON.stringify({ state: jobMachine.getPersistedSnapshot(queued) }),
  );
});
