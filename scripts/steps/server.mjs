import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { builtCli, inRoot, root } from '../support/paths.mjs';
import { publish } from '../support/publish.mjs';
import { rawImports } from '../support/raw-imports.mjs';
import { ScriptError } from '../support/script.mjs';
import { stampedStep } from '../support/step.mjs';

export const serverFolders = ['cli', 'client', 'mcp', 'server', 'machines', 'prisma', 'demo'];

/** A quick command with no server loads these, in this order. */
const PACKED_ENTRIES = ['cli/main.ts', '/in-process.ts', '/routers/compat.ts'];

/** All that a hook with nothing to say loads. */
const HOOK_ENTRY = 'cli/hook/main.ts';

const ENTRIES = [path.basename(builtCli), path.join('client', 'index.js')];

/** Bundled CommonJS packages use `require`, which an ES module lacks. */
const REQUIRE_BANNER = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

const URL_BANNER = `const importMetaUrl = require('node:url').pathToFileURL(__filename).href;`;

/** Half of zod is its messages in other languages, which every command would load. */
const englishZod = {
  name: 'english-zod',
  setup: (build) => build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: '' })),
};

const BUNDLING = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  plugins: [rawImports, englishZod],
  logLevel: 'warning',
};

const AS_COMMON_JS = {
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'importMetaUrl' },
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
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
      await bundleCommand(staging);
      await bundleClient(path.join(staging, 'client'));

      publish({
        from: staging,
        to: path.dirname(builtCli),
        isEntry: (file) => ENTRIES.includes(file),
        historyFile: inRoot('.cache', 'build', 'server.files.json'),
      });
      await rm(inRoot('dist', 'code-cache'), { recursive: true, force: true, maxRetries: 3 });
    },
  });
}

/** Calls `onChange`, one call at a time, whenever the source has changed and still compiles. */
export async function watchServer(onChange) {
  const { context, stop } = await import('esbuild');
  // While it watches, esbuild's own process would outlive this one.
  process.on('exit', stop);

  let builds = 0;
  const notify = async ({ errors }) => {
    if (builds++ > 0 && errors.length === 0) await onChange();
  };

  const watcher = await context({
    ...BUNDLING,
    entryPoints: ['cli/main.ts', 'prisma/**/*.prisma'],
    loader: { '.prisma': 'text' },
    outdir: inRoot('.cache', 'build', 'watched'),
    write: false,
    plugins: [rawImports, { name: 'notify', setup: (build) => build.onEnd(notify) }],
  });
  await watcher.watch();
}

/**
 * Each `import()` becomes a chunk, so that a command loads only what it uses. esbuild splits only
 * ES modules, and the launcher can cache only scripts, so each chunk is then converted.
 */
async function bundleCommand(outdir) {
  const { transform } = await import('esbuild');
  const { outputFiles, metafile } = await bundle({
    entryPoints: { main: 'cli/main.ts', hook: HOOK_ENTRY },
    entryNames: '[name]-[hash]',
    outdir,
    splitting: true,
    write: false,
    metafile: true,
  });

  const chunks = new Map();
  for (const { path: file, text } of outputFiles) {
    const banner = `'use strict';${text.includes('import.meta.url') ? URL_BANNER : ''}`;
    const { code } = await transform(withPlainExports(text), { ...AS_COMMON_JS, banner });
    chunks.set(path.basename(file), code);
  }
  const [hook] = packEntries(chunks, metafile, [HOOK_ENTRY]);
  const [main] = packEntries(chunks, metafile, PACKED_ENTRIES);

  await declareType(outdir, 'commonjs');
  for (const [name, code] of chunks) await writeFile(path.join(outdir, name), code);

  await bundle({
    entryPoints: { dlg: 'cli/launcher.ts' },
    outdir,
    format: 'cjs',
    define: { MAIN_CHUNK: JSON.stringify(`./${main}`), HOOK_CHUNK: JSON.stringify(`./${hook}`) },
  });
}

/** esbuild's own conversion defines each export twice, with helpers that every chunk repeats. */
function withPlainExports(chunk) {
  return chunk.replace(/^export \{\n([\w$,\s]+)\};$(?![^]*^export )/m, (_, names) => {
    const getters = names.split(',').map((each) => {
      const [local, exported = local] = each.trim().split(' as ');
      return `get ${exported}() { return ${local}; }`;
    });
    return `module.exports = { __proto__: { __esModule: true }, ${getters.join(', ')} };`;
  });
}

/**
 * One file loads faster than eighty, so each of those entries holds the chunks that it imports and
 * no earlier one has. Their own files stay, for other entries and for worker threads.
 */
function packEntries(chunks, { outputs }, sources) {
  const taken = new Set();

  return sources.map((source) => {
    const entry = Object.keys(outputs).find((file) => outputs[file].entryPoint?.endsWith(source));
    const needed = new Set([entry]);
    for (const file of needed) {
      const imports = outputs[file].imports.filter(({ kind }) => kind === 'import-statement');
      for (const each of imports)
        if (!each.external && !taken.has(each.path)) needed.add(each.path);
      taken.add(file);
    }

    const [name, ...imported] = [...needed].map((file) => path.basename(file));
    const packed = imported.map(
      (each) => `require.packed.set('./${each}', function (module) {${chunks.get(each)}\n});\n`,
    );
    chunks.set(name, `'use strict';${packed.join('')}${chunks.get(name)}`);
    return name;
  });
}

async function bundleClient(outdir) {
  await declareType(outdir, 'module');
  await bundleModule({ entryPoints: { index: 'client/index.ts' }, outdir, splitting: true });
}

/** An ES module that needs no package but SQLite's driver. Takes esbuild's options. */
export function bundleModule(options) {
  return bundle({
    banner: { js: REQUIRE_BANNER },
    define: { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname' },
    ...options,
  });
}

async function declareType(folder, type) {
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, 'package.json'), `${JSON.stringify({ type })}\n`);
}

async function bundle(options) {
  // Imported late: an earlier step may only just have installed it.
  const { build } = await import('esbuild');

  return build({ ...BUNDLING, ...options }).catch((error) => {
    if (!error.errors) throw error;
    throw new ScriptError('Building the server failed.', 'The errors above give the cause.');
  });
}
