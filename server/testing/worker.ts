import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { onTestFinished } from 'vitest';

const root = path.resolve(import.meta.dirname, '../..');

const rawImports: Plugin = {
  name: 'raw-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(sql|md)$/ }, async (file) => ({
      contents: await readFile(file.path, 'utf8'),
      loader: 'text',
    }));
  },
};

/** Bundles a TypeScript file for a test to run as a process of its own. Returns the script's path. */
export async function bundleWorker(entry: string): Promise<string> {
  // Inside the checkout, where the native SQLite module can be found.
  const outfile = path.join(root, '.cache', 'workers', `${randomUUID()}.mjs`);
  onTestFinished(() => rm(outfile, { force: true }));

  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['better-sqlite3'],
    plugins: [rawImports],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  return outfile;
}
