import { useEffect, useId, useRef, type ReactNode } from 'react';
import type { Path } from '@/machines/inspect/path';
import type { Drawing, PlacedNode } from './layout';
import { Arrowhead, EdgeCurve, EdgeLabel, NodeShape, type Emphasis } from './shapes';

/** Any smaller and the labels cannot be read, so a narrow screen scrolls instead. */
const MIN_SCALE = 0.85;

interface ChartDrawingProps {
  label: string;
  drawing: Drawing;
  path: Path;
}

export function ChartDrawing({ label, drawing, path }: ChartDrawingProps): ReactNode {
  const { width, height, nodes, edges } = drawing;
  const markers = useId();
  const frame = useRef<HTMLDivElement>(null);

  const current = nodes.find(({ id }) => id === path.states.at(-1));
  const currentAt = (current?.x ?? 0) / width;

  useEffect(() => {
    const box = frame.current;
    box?.scrollTo({ left: currentAt * box.scrollWidth - box.clientWidth / 2 });
  }, [currentAt]);

  function ofNode(node: PlacedNode): Emphasis {
    if (node === current) return 'latest';
    return path.nodes.has(node.id) ? 'taken' : 'none';
  }

  function ofEdge(id: string): Emphasis {
    if (path.lastEdges.includes(id)) return 'latest';
    return path.edges.has(id) ? 'taken' : 'none';
  }

  // Edges that were taken come last, so that none is hidden where several run together.
  const layered = edges.toSorted(
    (a, b) => Number(path.edges.has(a.id)) - Number(path.edges.has(b.id)),
  );

  return (
    <div
      ref={frame}
      role="group"
      aria-label="Drawing"
      tabIndex={0}
      className="overflow-x-auto py-2 -outline-offset-2"
    >
      <svg
        role="img"
        aria-label={label}
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: width, minWidth: width * MIN_SCALE }}
        className="mx-auto select-none"
      >
        <Arrowhead id={`${markers}-plain`} className="fill-line-control" />
        <Arrowhead id={`${markers}-taken`} className="fill-accent" />
        {nodes.map((node) => (
          <NodeShape key={node.id} node={node} emphasis={ofNode(node)} />
        ))}
        {layered.map((edge) => (
          <EdgeCurve
            key={edge.id}
            edge={edge}
            emphasis={ofEdge(edge.id)}
            marker={`${markers}-${path.edges.has(edge.id) ? 'taken' : 'plain'}`}
          />
        ))}
        {edges.map((edge) => (
          <EdgeLabel key={edge.id} edge={edge} emphasis={ofEdge(edge.id)} />
        ))}
      </svg>
    </div>
  );
}
