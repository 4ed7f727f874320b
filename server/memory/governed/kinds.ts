import { extname } from 'node:path';

/** Endings between which code moves as it is. Any other ending is a kind of its own. */
const FAMILIES = {
  script: 'js jsx mjs cjs ts tsx mts cts vue svelte astro',
  c: 'c h cc cpp cxx hh hpp m mm',
  jvm: 'java kt kts scala groovy',
  style: 'css scss less',
  python: 'py pyi pyx',
  shell: 'sh bash zsh',
  markup: 'html htm xml svg',
  json: 'json jsonc json5',
  yaml: 'yml yaml',
  prose: 'md mdx markdown rst txt adoc',
};

const FAMILY_OF = new Map(
  Object.entries(FAMILIES).flatMap(([family, endings]) =>
    endings.split(' ').map((ending) => [ending, family]),
  ),
);

const WITH_BLOCK_COMMENTS = 'script c jvm style go rs cs swift php dart sql'.split(' ');
const PROGRAMS = [
  ...WITH_BLOCK_COMMENTS,
  ...'python shell rb pl lua ex erl hs ml clj zig r'.split(' '),
];

const TEST_OR_PROSE =
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e|docs?|examples?)\/|[._-](?:test|spec)s?\.\w+$|(?:^|\/)test[_.][^/]*$|\.(?:mdx?|rst|txt|adoc)$/i;

function kindOf(file: string): string {
  const ending = extname(file).slice(1).toLowerCase();
  return FAMILY_OF.get(ending) ?? ending;
}

export function isSource(file: string): boolean {
  return !TEST_OR_PROSE.test(file);
}

/** Source that is neither settings nor data, whose lines change as a matter of course. */
export function isProgram(file: string): boolean {
  return isSource(file) && PROGRAMS.includes(kindOf(file));
}

export type CommentStyle = 'slashes' | 'markup' | 'tripleQuotes';

/** The ways in which several lines of such a file can be switched off at once. */
export function commentStylesOf(file: string): CommentStyle[] {
  const kind = kindOf(file);
  if (kind === 'python') return ['tripleQuotes'];
  if (kind === 'markup' || /\.(?:vue|svelte|astro)$/i.test(file)) return ['markup', 'slashes'];
  return WITH_BLOCK_COMMENTS.includes(kind) ? ['slashes'] : [];
}

/** A file with no ending can be given a known one, as `README` becomes `README.md`. */
export function isOfKind(file: string, origin: string): boolean {
  const [kind, before] = [kindOf(file), kindOf(origin)];
  return kind === before || (before === '' && Object.hasOwn(FAMILIES, kind));
}

/** Lines that are left only in a backup, a test or a changelog have not moved there. */
export function canHold(file: string, origin: string): boolean {
  return isOfKind(file, origin) && (isSource(file) || !isSource(origin));
}
