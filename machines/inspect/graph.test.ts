import { describe, expect, test } from 'vitest';
import { INSPECTED } from './charts';
import { edgeText } from './edge-text';
import { graphOf } from './graph';
import { toMermaid } from './mermaid';
import { pathThrough } from './path';
import { CHART_NAMES } from './wording';

/** Every change of state that a machine defines, read without the inspector's help. */
function movesOf(name) {
  const { states, root } = INSPECTED[name].chart.machine;
  const fromAny = root.transitions.get('cycle.started') ?? [];

  return Object.values(states).flatMap((state) =>
    [...[...state.transitions.values()].flat(), ...(state.always ?? []), ...fromAny]
      .map(({ target }) => [state.key, target?.[0].key ?? state.key])
      .filter(([from, to]) => from !== to),
  );
}

describe.each(CHART_NAMES)('the graph of the %s chart', (name) => {
  const { nodes, edges } = graphOf(name);
  const nodeOf = (id) => nodes.find((node) => node.id === id);

  test('shows every move of the machine, and no other', () => {
    const targetsOf = ({ target }) =>
      nodeOf(target).kind === 'choice'
        ? edges.filter(({ source }) => source === target).map((route) => route.target)
        : [target];
    const drawn = edges
      .flatMap((edge) =>
        nodeOf(edge.source).states.flatMap((from) => targetsOf(edge).map((to) => [from, to])),
      )
      .filter(([from, to]) => from !== to);

    expect(new Set(drawn.map(String))).toEqual(new Set(movesOf(name).map(String)));
  });

  test('has no loops, and at most one edge from one node to another', () => {
    expect(edges.filter(({ source, target }) => source === target)).toEqual([]);
    expect(new Set(edges.map(({ id }) => id)).size).toBe(edges.length);
  });

  test('has a path for every move', () => {
    const graph = graphOf(name);

    for (const [from, to] of movesOf(name)) {
      const { lastEdges } = pathThrough({ ...graph, initial: from }, [to]);
      const taken = lastEdges.map((id) => edges.find((edge) => edge.id === id));

      expect(nodeOf(taken[0].source).states).toContain(from);
      expect(taken.at(-1).target).toBe(to);
    }
  });
});

test('the routes that all states share are drawn once, in the order of their guards', () => {
  const { edges } = graphOf('round');
  const texts = (keep) => edges.filter(keep).map((edge) => edgeText(edge, ' '));

  expect(texts(({ source }) => source === 'reassess')).toEqual([
    '1. [has no analysis]',
    '2. [final is current]',
    '3. [has unanswered questions]',
    '4. [awaits primary]',
    '5. [awaits reviewers]',
    '6. [needs the person]',
    '7. [otherwise]',
  ]);
  expect(texts(({ source }) => source === 'analysing')).toEqual(['Any event [primary is free]']);
  expect(edges).toHaveLength(12);
});

test('what most states do is drawn from one group', () => {
  const { nodes, edges } = graphOf('problem');
  const [edge, ...others] = edges.filter(
    ({ target, labels }) => target === 'deferred' && labels[0].trigger !== 'Undo reopening',
  );

  expect(others).toEqual([]);
  expect(nodes.find(({ id }) => id === edge.source).label).toBe(
    'Any state but Sending, Superseded',
  );
});

test('a path skips events that stay, and follows a transition that needs no event', () => {
  const history = ['open', 'selected', 'selected', 'approved', 'sending', 'staleApproval'];
  const path = pathThrough(graphOf('problem'), history);

  expect(path.states).toEqual(['open', 'selected', 'approved', 'sending', 'staleApproval']);
  expect(path.lastEdges).toEqual(['sending-approved', 'approved-staleApproval']);
  expect(path.edges.size).toBe(5);
});

test('Mermaid declares every node, and marks only the current state', () => {
  const lines = toMermaid(graphOf('round'), 'needsRuling').split('\n');

  expect(lines[0]).toBe('stateDiagram-v2');
  expect(lines).toContain('  state reassess <<choice>>');
  expect(lines).toContain('  [*] --> new');
  expect(lines).toContain('  reassess --> needsRuling: 6. [needs the person]');
  expect(lines.filter((line) => /\(current\)|^ {2}class /.test(line))).toEqual([
    '  state "Needs ruling (current)" as needsRuling',
    '  class needsRuling current',
  ]);
});
