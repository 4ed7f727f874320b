import { expect, test } from 'vitest';
import { graphOf } from '@/machines/inspect/graph';
import { CHART_NAMES } from '@/machines/inspect/wording';
import { layOut } from './layout';

test.each(CHART_NAMES)('no state or label of the %s chart hides another, or is cut off', (name) => {
  const graph = graphOf(name);
  const { width, height, nodes, edges } = layOut(graph);
  const boxes = [...nodes, ...edges.map(({ label }) => label)];

  expect(edges).toHaveLength(graph.edges.length);
  for (const { curve } of edges) expect(curve).toMatch(/^M[\d.,LC ]+$/);

  for (const box of boxes) {
    expect(Math.abs(box.x - width / 2) + box.width / 2).toBeLessThanOrEqual(width / 2);
    expect(Math.abs(box.y - height / 2) + box.height / 2).toBeLessThanOrEqual(height / 2);

    const touching = boxes.filter(
      (other) =>
        Math.abs(box.x - other.x) < (box.width + other.width) / 2 &&
        Math.abs(box.y - other.y) < (box.height + other.height) / 2,
    );
    expect(touching).toEqual([box]);
  }
});

test("a choice's routes read downwards in the order in which they are tried", () => {
  const routes = layOut(graphOf('round'))
    .edges.filter(({ id }) => id.startsWith('reassess-'))
    .sort((a, b) => a.label.y - b.label.y);

  expect(routes.map(({ label }) => parseInt(label.lines[0].text))).toEqual([1, 2, 3, 4, 5, 6, 7]);
});
