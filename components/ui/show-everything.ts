import type { Nodes, Paragraph, Root } from 'mdast';

/**
 * A remark plugin. Markdown draws nothing for a definition, for a footnote that nothing refers to,
 * or for a cell beyond its table's header. An agent reads those words, so the person must see them.
 */
export function showEverything(): (tree: Root, file: { toString: () => string }) => void {
  return (tree, file) => {
    const source = String(file);
    const nodes = withDescendants(tree);
    const referredTo = new Set(
      nodes.flatMap((node) => (node.type === 'footnoteReference' ? node.identifier : [])),
    );
    // Only the first footnote of a name is drawn.
    const isHidden = (node: Nodes): boolean =>
      node.type === 'definition' ||
      (node.type === 'footnoteDefinition' && !referredTo.delete(node.identifier));

    for (const node of nodes) {
      if (node.type === 'table') {
        const length = Math.max(...node.children.map((row) => row.children.length));
        node.align = Array.from({ length }, (_, column) => node.align?.[column] ?? null);
      } else if ('children' in node) {
        node.children = node.children.flatMap((child): Nodes[] =>
          isHidden(child) ? [child, asWritten(child, source)] : [child],
        ) as typeof node.children;
      }
    }
  };
}

export function withDescendants(node: Nodes): Nodes[] {
  return 'children' in node ? [node, ...node.children.flatMap(withDescendants)] : [node];
}

export function sourceOf({ position }: Nodes, source: string): string {
  return source.slice(position?.start.offset, position?.end.offset);
}

function asWritten(node: Nodes, source: string): Paragraph {
  return { type: 'paragraph', children: [{ type: 'text', value: sourceOf(node, source) }] };
}
