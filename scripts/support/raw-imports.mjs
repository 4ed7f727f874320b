import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { inRoot, root } from './paths.mjs';

const GLOB = /import\.meta\.glob<string>\('(.+)\/\*\/(.+)', \{[^}]*\}\)/;

/** For esbuild: `?raw` gives a file's text, as it does under Vitest, and so does the one glob. */
export const rawImports = {
  name: 'raw-imports',
  setup(build) {
    build.onResolve({ filter: /\?raw$/ }, async ({ path: request, resolveDir, kind }) => {
      const file = await build.resolve(request.replace(/\?raw$/, ''), { resolveDir, kind });
      if (file.errors.length > 0) return { errors: file.errors };
      return { path: path.relative(root, file.path), namespace: 'raw' };
    });
    build.onLoad({ filter: /./, namespace: 'raw' }, async (file) => ({
      contents: await readFile(inRoot(file.path)),
      loader: 'text',
      watchFiles: [inRoot(file.path)],
    }));
    build.onLoad({ filter: /store[\\/]migrations\.ts$/ }, async (file) => {
      const source = await readFile(file.path, 'utf8');
      const [glob, parent, name] = GLOB.exec(source);
      const folder = path.join(file.path, '..', parent);

      const texts = {};
      for (const entry of await readdir(folder, { withFileTypes: true })) {
        if (!entry.isDirectory()) continue;
        texts[entry.name] = await readFile(path.join(folder, entry.name, name), 'utf8');
      }
      return { contents: source.replace(glob, () => JSON.stringify(texts)), loader: 'ts' };
    });
  },
};
