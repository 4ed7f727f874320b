import { searchable, type SearchableText } from '@/server/problems/quotes/find-quote';
import { locate, readContent, type Obstacle } from '@/server/problems/quotes/project-file';
import { indexCode, type IndexedCode } from './find-lines';

type CodeFile =
  | { text: string; code: () => IndexedCode; searchable: () => SearchableText }
  | { obstacle: Obstacle };

/** Reads each file of a working directory once, and nothing outside it. */
export function codeReader(folder: string): (path: string) => Promise<CodeFile> {
  const files = new Map<string, Promise<CodeFile>>();
  return (path) => {
    const file = files.get(path) ?? load(folder, path);
    files.set(path, file);
    return file;
  };
}

async function load(folder: string, path: string): Promise<CodeFile> {
  const place = await locate(folder, [{ path, from: null, to: null }]);
  if (!place || 'obstacle' in place) return { obstacle: place?.obstacle ?? 'missing' };

  const content = await readContent(place.realPath);
  if ('obstacle' in content) return content;
  let code: IndexedCode | undefined;
  let squeezed: SearchableText | undefined;
  return {
    ...content,
    code: () => (code ??= indexCode(content.text, path)),
    searchable: () => (squeezed ??= searchable(content.text)),
  };
}
