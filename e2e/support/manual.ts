import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';

export const CHECKOUT = path.resolve(import.meta.dirname, '../..');

export const MANUAL = [
  'README.md',
  ...readdirSync(path.join(CHECKOUT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const readPage = (page: string) => readFileSync(path.join(CHECKOUT, page), 'utf8');

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];

export function nodesIn(markdown: string, ...types: string[]) {
  return within(fromMarkdown(markdown)).filter(({ type }) => types.includes(type));
}

/** The lines of its `sh` blocks. */
export function commandsIn(markdown: string): string[] {
  return nodesIn(markdown, 'code')
    .filter(({ lang }) => lang === 'sh')
    .flatMap(({ value }) => value.split('\n'));
}

/** As GitHub names a heading. */
export function anchorsIn(markdown: string): string[] {
  return nodesIn(markdown, 'heading').map((heading) =>
    within(heading)
      .map(({ value }) => value ?? '')
      .join('')
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}
