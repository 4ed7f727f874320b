import { parseDocument } from 'yaml';

/** Each top-level key with its values as text. */
export type FrontMatter = [key: string, values: string[]][];

const CLOSING = /^(?:-{3}|\.{3}|\+{3})\s*$/;
const ENTRY = /^([\w -]{1,40}?) ?[:=](.*)$/;
/** The parser's cost grows faster than its input, and no real front matter comes near this. */
const LONGEST_YAML = 8000;

export function splitFrontMatter(lines: string[]): { frontMatter: FrontMatter; body: string[] } {
  const start = lines.findIndex((line) => line.trim() !== '');
  const end = /^(?:-{3}|\+{3})\s*$/.test(lines[start] ?? '')
    ? lines.findIndex((line, index) => index > start && CLOSING.test(line))
    : -1;
  const block = lines.slice(start + 1, Math.max(0, end));
  if (!block.some((line) => ENTRY.test(line))) return { frontMatter: [], body: lines };

  return { frontMatter: asYaml(block) ?? lineByLine(block), body: lines.slice(end + 1) };
}

/** The failsafe schema keeps `0010` and `2021-03-04` as they were written. */
function asYaml(block: string[]): FrontMatter | null {
  const source = block.join('\n');
  if (source.length > LONGEST_YAML) return null;

  try {
    const document = parseDocument(source, { schema: 'failsafe', logLevel: 'silent' });
    const value: unknown = document.errors.length === 0 && document.toJS({ mapAsMap: true });
    if (!(value instanceof Map)) return null;

    return [...value]
      .filter(([key]) => typeof key === 'string')
      .map(([key, each]) => [key, [each].flat().filter((item) => typeof item === 'string')]);
  } catch {
    return null;
  }
}

/** `title: ADR 7: Use Redis` is not YAML, and nor is Hugo's TOML, but both say what they mean. */
function lineByLine(block: string[]): FrontMatter {
  return block.flatMap((line): FrontMatter => {
    const [, key, value = ''] = ENTRY.exec(line) ?? [];
    return key ? [[key, [value.trim().replace(/^(["'])(.*)\1$/, '$2')]]] : [];
  });
}
