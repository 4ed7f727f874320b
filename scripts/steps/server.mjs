import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { builtCli, inRoot, root } from '../support/paths.mjs';
import { publish } from '../support/publish.mjs';
import { ScriptError } from '../support/script.mjs';
import { stampedStep } from '../support/step.mjs';

export const serverFolders = ['cli', 'client', 'mcp', 'server', 'machines', 'prisma', 'demo'];

/** Bundled CommonJS packages use `require` and `__filename`, which an ES module lacks. */
const REQUIRE_BANNER = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** `import text from './file?raw'` gives the file's text, as it does under Vitest. */
const rawImports = {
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
    }));
  },
};

export function buildServer() {
  return stampedStep({
    name: 'server',
    title: 'Building the server',
    sources: [...serverFolders, 'package.json', 'tsconfig.json'],
    output: builtCli,
    async work() {
      const staging = inRoot('.cache', 'build', 'server');
      await rm(staging, { recursive: true, force: true });
      await bundle({ dlg: 'cli/main.ts' }, staging);
      // Apart, so that the command's start-up pays for nothing of the client's.
      await bundle({ index: 'client/index.ts' }, path.join(staging, 'client'));

      publish({
        from: staging,
        to: path.dirname(builtCli),
        isEntry: (file) =>
          [path.basename(builtCli), path.join('client', 'index.js')].includes(file),
        historyFile: inRoot('.cache', 'build', 'server.files.json'),
      });
    },
  });
}

async function bundle(entryPoints, outdir) {
  // Imported late: an earlier step may only just have installed it.
  const { build } = await import('esbuild');

  await build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    // Each `import()` becomes a file of its own, so that a command loads only what it uses.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: ['better-sqlite3'],
    banner: { js: REQUIRE_BANNER },
    define: { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname' },
    plugins: [rawImports],
    logLevel: 'warning',
  }).catch((error) => {
    if (!error.errors) throw error;
    throw new ScriptError('Building the server failed.', 'The errors above give the cause.');
  });
}
