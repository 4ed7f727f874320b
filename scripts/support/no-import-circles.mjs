import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { inRoot, root } from './paths.mjs';

const ENDINGS = ['', '.ts', '.tsx', '/index.ts'];

/** An ESLint rule. Knip and the lint plugins pass over a circle that an import of types closes. */
export const noImportCircles = {
  create: (context) => ({
    Program(node) {
      const start = context.filename;
      // A map's loop also visits what is added to it, so the shortest circle is found first.
      const routes = new Map([[start, [start]]]);

      for (const [file, route] of routes) {
        const imports = file === start ? importsIn(file, context.sourceCode.text) : importsOf(file);
        if (imports.includes(start)) {
          const circle = [...route, start].map((each) => path.relative(root, each)).join(' → ');
          return context.report({ node, message: `Imports go in a circle: ${circle}` });
        }
        for (const next of imports) if (!routes.has(next)) routes.set(next, [...route, next]);
      }
    },
  }),
};

const known = new Map();

/** An editor keeps the linter running, so a file is read again once it has changed. */
function importsOf(file) {
  const mtimeMs = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (mtimeMs === undefined) return [];

  if (known.get(file)?.mtimeMs !== mtimeMs) {
    known.set(file, { mtimeMs, imports: importsIn(file, readFileSync(file, 'utf8')) });
  }
  return known.get(file).imports;
}

function importsIn(file, text) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName: name }) => {
    if (!/^(@\/|\.)/.test(name)) return [];

    const base = name.startsWith('.') ? path.join(file, '..', name) : inRoot(name.slice(2));
    return ENDINGS.map((ending) => base + ending).find(ts.sys.fileExists) ?? [];
  });
}
