import type { Nodes, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown, gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { gfm } from 'micromark-extension-gfm';

/** Parsing costs more than the text grows, so anything longer is fenced as it is. */
const LONGEST_PARSED = 20_000;
const DEEPEST_NESTING = 30;
const HIDDEN = /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu;

/** Words for the middle of a line. Code spans stay, and all other markup is escaped. */
export function inline(text: string): string {
  const parts = oneLine(text).split(/(?<!`)`([^`]+)`(?!`)/);
  const children = parts
    .map((value, index) => ({
      type: index % 2 ? ('inlineCode' as const) : ('text' as const),
      value,
    }))
    .filter(({ value }) => value !== '');
  return serialise({ type: 'paragraph', children });
}

export function oneLine(text: string): string {
  return visible(text).replaceAll(/\s+/g, ' ').trim();
}

export function asSentence(text: string): string {
  return /[\p{L}\p{N}`)]$/u.test(text.trim()) ? `${text.trim()}.` : text;
}

/** Of Markdown that is already safe. */
export function blockquote(markdown: string): string {
  return markdown && markdown.replaceAll(/^/gm, '> ').replaceAll(/^> $/gm, '>');
}

export function code(text: string): string {
  return serialise({ type: 'inlineCode', value: oneLine(text) });
}

export function fence(text: string, lang?: string): string {
  return serialise({ type: 'code', lang, value: visible(text).trimEnd() });
}

/**
 * Someone's Markdown as part of a section. Paragraphs, lists, tables and code stay. It can add no
 * heading, HTML or image, and cannot run on into what follows.
 */
export function prose(text: string): string {
  if (text.length > LONGEST_PARSED) return fence(text, 'text');

  try {
    return rewritten(visible(text));
  } catch (error) {
    // Thousands of nested quotes are too deep for the parser's stack.
    if (error instanceof RangeError) return fence(text, 'text');
    throw error;
  }
}

function rewritten(source: string): string {
  const tree = fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const children = tree.children.flatMap((node) => tamed(node, tree, source, 0));
  return serialise({ type: 'root', children });
}

function tamed(node: RootContent, parent: Nodes, source: string, depth: number): RootContent[] {
  if (node.type === 'thematicBreak') return [];
  if (isActive(node) || depth > DEEPEST_NESTING) return [asWritten(node, parent, source)];
  if (node.type === 'code') {
    return [{ type: 'code', lang: /^[\w+#-]+$/.exec(node.lang ?? '')?.[0], value: node.value }];
  }
  if (!('children' in node)) return [node];

  const children = node.children.flatMap((child) => tamed(child, node, source, depth + 1));
  if (node.type !== 'heading') return [{ ...node, children } as RootContent];

  const label = { type: 'strong', children };
  return children.length > 0 ? [{ type: 'paragraph', children: [label] } as RootContent] : [];
}

function isActive(node: RootContent): boolean {
  if (node.type === 'link') return !/^(?:https?|mailto):/i.test(node.url);
  return /^(?:html|image|definition|footnote|linkReference)/.test(node.type);
}

function asWritten({ position }: RootContent, parent: Nodes, source: string): RootContent {
  const value = oneLine(source.slice(position?.start.offset, position?.end.offset));
  const text = { type: 'text' as const, value };
  const holdsBlocks = ['root', 'blockquote', 'list', 'listItem'].includes(parent.type);
  return holdsBlocks ? { type: 'paragraph', children: [text] } : text;
}

function serialise(node: Nodes): string {
  return toMarkdown(node, { extensions: [gfmToMarkdown()] }).trimEnd();
}

function visible(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n').replaceAll(HIDDEN, '').toWellFormed();
}
