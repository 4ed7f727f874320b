import type { GraphEdge } from './graph';

/** An edge's labels as text, with each condition in brackets, as state charts write guards. */
export function edgeText({ labels }: GraphEdge, separator: string): string {
  return labels
    .map(({ order, trigger, condition }) =>
      [order && `${order}.`, trigger, condition && `[${condition}]`].filter(Boolean).join(' '),
    )
    .join(separator);
}
