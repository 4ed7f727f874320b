import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import type { Box } from './geometry';
import type { PlacedEdge, PlacedNode } from './layout';
import { LINE_HEIGHT, type Line } from './text-boxes';

/** How a state or an edge stands to the path: its latest part, an earlier one, or off it. */
export type Emphasis = 'latest' | 'taken' | 'none';

const STATE_STYLES: Record<Emphasis, { box: string; text: string }> = {
  latest: { box: 'fill-accent-solid stroke-accent-solid', text: 'fill-on-solid font-semibold' },
  taken: { box: 'fill-accent-soft stroke-accent', text: 'fill-accent font-medium' },
  none: { box: 'fill-raised stroke-line-strong', text: 'fill-fg font-medium' },
};

const EDGE_STYLES: Record<Emphasis, string> = {
  latest: 'stroke-accent stroke-[2.5]',
  taken: 'stroke-accent stroke-[1.5]',
  none: 'stroke-line-control',
};

const HALO = 3;

export function NodeShape({ node, emphasis }: { node: PlacedNode; emphasis: Emphasis }): ReactNode {
  if (node.kind === 'group') {
    return (
      <g>
        <rect
          {...rectOf(node)}
          rx={8}
          strokeDasharray="4 3"
          className="stroke-line-control fill-none"
        />
        <Text box={node} lines={node.lines} className="fill-muted text-[11px]" />
      </g>
    );
  }

  const { box, text } = STATE_STYLES[emphasis];
  if (node.kind === 'choice') {
    return (
      <g>
        <polygon points={diamondIn(node)} strokeLinejoin="round" className={box} />
        <Text box={node} lines={node.lines} className={cn('text-xs', text)} />
      </g>
    );
  }

  return (
    <g>
      {emphasis === 'latest' && (
        <rect {...rectOf(node, HALO)} rx={8 + HALO} className="fill-accent-line" />
      )}
      <rect {...rectOf(node)} rx={8} className={cn('motion-safe:transition-colors', box)} />
      <Text box={node} lines={node.lines} className={cn('text-sm', text)} />
    </g>
  );
}

interface EdgeProps {
  edge: PlacedEdge;
  emphasis: Emphasis;
}

export function EdgeCurve({ edge, emphasis, marker }: EdgeProps & { marker: string }): ReactNode {
  return (
    <path
      d={edge.curve}
      markerEnd={`url(#${marker})`}
      className={cn('fill-none', EDGE_STYLES[emphasis])}
    />
  );
}

export function EdgeLabel({ edge: { label }, emphasis }: EdgeProps): ReactNode {
  const colour = emphasis === 'none' ? 'fill-muted' : 'fill-accent font-medium';

  return (
    <g>
      <rect {...rectOf(label)} className="fill-canvas" />
      <Text box={label} lines={label.lines} className={cn('text-[11px]', colour)} />
    </g>
  );
}

export function Arrowhead({ id, className }: { id: string; className: string }): ReactNode {
  return (
    <marker
      id={id}
      viewBox="0 0 8 8"
      refX={7}
      refY={4}
      markerWidth={8}
      markerHeight={8}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0,0L8,4L0,8z" className={className} />
    </marker>
  );
}

function Text({
  box,
  lines,
  className,
}: {
  box: Box;
  lines: Line[];
  className: string;
}): ReactNode {
  const top = box.y - ((lines.length - 1) * LINE_HEIGHT) / 2;

  return lines.map(({ text, isGuard }, index) => (
    <text
      key={index}
      x={box.x}
      y={top + index * LINE_HEIGHT}
      textAnchor="middle"
      dominantBaseline="central"
      className={cn(className, isGuard && 'fill-faint font-normal')}
    >
      {text}
    </text>
  ));
}

/** From a centre to the top left corner, which is what SVG asks for. */
function rectOf(box: Box, margin = 0): Box {
  const width = box.width + 2 * margin;
  const height = box.height + 2 * margin;

  return { x: box.x - width / 2, y: box.y - height / 2, width, height };
}

function diamondIn({ x, y, width, height }: Box): string {
  return `${x - width / 2},${y} ${x},${y - height / 2} ${x + width / 2},${y} ${x},${y + height / 2}`;
}
