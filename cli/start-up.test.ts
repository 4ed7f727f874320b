import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { rawImports } from '@/scripts/support/raw-imports.mjs';

/** The packages that `entry` loads before it reaches any `import()`. */
async function packagesLoadedBy(entry) {
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    plugins: [rawImports],
  });

  const loaded = new Set([entry]);
  for (const file of loaded) {
    const imports = metafile.inputs[file]?.imports ?? [];
    for (const { path, kind } of imports) if (kind === 'import-statement') loaded.add(path);
  }
  return [...loaded].filter((name) => !(name in metafile.inputs));
}

test('a command that goes through the server starts without the libraries of the ledger', async () => {
  const loaded = await packagesLoadedBy('cli/main.ts');

  expect(loaded).toContain('commander');
  expect(loaded.filter((name) => /^(zod|xstate|execa|@prisma)/.test(name))).toEqual([]);
});

test('opening the ledger does not start Prisma’s client', async () => {
  const loaded = await packagesLoadedBy('client/in-process.ts');

  expect(loaded).toContain('xstate');
  expect(loaded).not.toContain('@prisma/client/runtime/client');
});

test('a hook with nothing to say loads no schema, chart, command line or process library', async () => {
  const loaded = await packagesLoadedBy('cli/hook/main.ts');

  expect(loaded).toContain('node:fs');
  expect(loaded.filter((name) => /zod|xstate|commander|execa|child_process/.test(name))).toEqual(
    [],
  );
});
