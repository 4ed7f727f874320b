import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { inRoot, root } from './paths.mjs';

/** For esbuild: `import text from './file?raw'` gives the file's text, as it does under Vitest. */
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
  },
};
