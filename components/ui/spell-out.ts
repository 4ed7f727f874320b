import type { Link, Nodes, Root } from 'mdast';
import { countHidden } from './hidden-characters';
import { sourceOf, withDescendants } from './show-everything';

/**
 * A remark plugin, for a text that is about to be approved. It writes out what Markdown only acts
 * on: where a link or an image leads, a reference's label, a fence's language and a list's numbers.
 */
export function spellOut(): (tree: Root, file: { toString: () => string }) => void {
  return (tree, file) => {
    const source = String(file);

    for (const node of withDescendants(tree)) {
      if ('children' in node)
        node.children = node.children.flatMap((child) =>
          spelledOut(child, source),
        ) as typeof node.children;
    }
  };
}

function spelledOut(node: Nodes, source: string): Nodes[] {
  switch (node.type) {
    case 'link':
      return isItsOwnTarget(node)
        ? [node]
        : [node, { type: 'text', value: ` (${spaced(node.url, node.title)})` }];
    case 'image':
    case 'imageReference':
    case 'linkReference':
    case 'footnoteReference':
      return [{ type: 'text', value: sourceOf(node, source) }];
    case 'code': {
      const value = spaced(node.lang, node.meta);
      const data = { hProperties: { className: ['fence-info'] } };
      return value
        ? [{ type: 'paragraph', data, children: [{ type: 'text', value }] }, node]
        : [node];
    }
    case 'listItem':
      return [Object.assign(node, { data: { hProperties: { value: numberOf(node, source) } } })];
    default:
      return [node];
  }
}

function spaced(...words: (string | null | undefined)[]): string {
  return words.filter(Boolean).join(' ');
}

function isItsOwnTarget({ url, title, children: [first] }: Link): boolean {
  const words = first?.type === 'text' && first.value;
  return !title && ['', 'http://', 'mailto:'].some((scheme) => words && url === scheme + words);
}

/** As written, unless that is the 1 which Markdown lets stand for every number. */
function numberOf(item: Nodes, source: string): number | undefined {
  const number = Number.parseInt(sourceOf(item, source));
  return number > 1 ? number : undefined;
}

interface HtmlNode {
  type: string;
  value?: string;
  children?: HtmlNode[];
}

/** A rehype plugin. It puts each text that has a hidden character in a `mark` element. */
export function markHidden(): (tree: HtmlNode) => void {
  return function mark(node: HtmlNode): void {
    node.children &&= node.children.map((child) => {
      mark(child);
      const { value = '' } = child;
      if (countHidden(value) === 0) return child;
      return {
        type: 'element',
        tagName: 'mark',
        properties: {},
        children: [{ type: 'text', value }],
      };
    });
  };
}
