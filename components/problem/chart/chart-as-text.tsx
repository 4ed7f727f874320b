import type { ReactNode } from 'react';
import { edgeText } from '@/machines/inspect/edge-text';
import type { ChartGraph } from '@/machines/inspect/graph';
import type { Path } from '@/machines/inspect/path';
import { asTitle } from '@/machines/inspect/wording';

/** All that the drawing shows, in words. */
export function ChartAsText({ graph, path }: { graph: ChartGraph; path: Path }): ReactNode {
  const labelOf = (id: string): string => graph.nodes.find((node) => node.id === id)?.label ?? id;

  return (
    <div className="text-muted space-y-3 text-sm">
      <p>Path taken: {path.states.map(asTitle).join(', then ')}.</p>
      <ul aria-label="States and their transitions" className="space-y-2">
        {graph.nodes.map(({ id, kind, label }) => (
          <li key={id}>
            <span className="text-fg font-medium">{label}</span>
            {id === graph.initial && ' (initial)'}
            {id === path.states.at(-1) && ' (current)'}
            {kind === 'choice' && ' (a choice: the first route that holds is taken)'}
            <ul className="pl-4">
              {graph.edges
                .filter(({ source }) => source === id)
                .map((edge) => (
                  <li key={edge.id}>
                    To {labelOf(edge.target)}: {edgeText(edge, ', or ')}
                    {path.edges.has(edge.id) && ' (taken)'}
                  </li>
                ))}
            </ul>
          </li>
        ))}
      </ul>
    </div>
  );
}
