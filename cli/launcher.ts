#!/usr/bin/env node
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

// This file becomes `dist/dlg.js`. It loads the program's chunks with V8's code cache, which halves
// a command's start-up. Node does that by itself only from version 22.

/** Set by the build. Every chunk has a digest in its name, so a cache can never be another's. */
declare const MAIN_CHUNK: string;
declare const HOOK_CHUNK: string;

type Chunk = (module: object, require: typeof load, dirname: string, filename: string) => void;

/** Beside the code, so that whoever could plant a cache could as well change the code. */
const CACHE_FOLDER = path.join(__dirname, 'code-cache');
const WORTHWHILE_GROWTH = 1.05;

const modules = new Map<string, { exports: unknown }>();
const compiled: { script: Script; cacheFile: string; cachedBytes: number }[] = [];

// At the end, when the caches can also hold the functions that were compiled on first use.
process.once('exit', () => {
  try {
    saveCaches();
  } catch {
    // In a sandbox, or where the package is read-only, commands merely start more slowly.
  }
});

/** A chunk that holds those that it imports lists them here. */
load.packed = new Map<string, Chunk>();

load(/^hook [a-z]+$/.test(process.argv.slice(2).join(' ')) ? HOOK_CHUNK : MAIN_CHUNK);

function load(request: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Node's own modules, and SQLite
  if (!request.startsWith('./')) return require(request);

  const known = modules.get(request);
  if (known) return known.exports;

  const module = { exports: {} };
  const filename = path.join(__dirname, request);
  modules.set(request, module);
  const chunk = load.packed.get(request) ?? compile(filename);
  chunk(module, load, __dirname, filename);
  return module.exports;
}

function compile(filename: string): Chunk {
  const cacheFile = inCache(path.basename(filename));
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const source = readFileSync(filename, 'utf8');

  const script = new Script(`(function (module, require, __dirname, __filename) {${source}\n})`, {
    filename,
    cachedData,
  });
  const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  compiled.push({ script, cacheFile, cachedBytes });
  return script.runInThisContext() as Chunk;
}

/**
 * Each command runs other functions of the chunks that they share, so each adds to the caches once.
 * The number of chunks tells a run through the server from one without.
 */
function saveCaches(): void {
  const command = /^[a-z-]{1,20}$/.exec(process.argv[2] ?? '')?.[0] ?? '';
  const mark = inCache(`ran-${command}-${compiled.length}`);
  if (existsSync(mark) && compiled.every(({ cachedBytes }) => cachedBytes > 0)) return;

  mkdirSync(CACHE_FOLDER, { recursive: true });
  writeFileSync(mark, '');
  for (const { script, cacheFile, cachedBytes } of compiled) {
    const data = script.createCachedData();
    if (data.length > cachedBytes * WORTHWHILE_GROWTH) writeWhole(cacheFile, data);
  }
}

/** V8 does not check a cache's content, so half of one must never be found. */
function writeWhole(file: string, data: Buffer): void {
  const partial = `${file}.${process.pid}`;
  try {
    writeFileSync(partial, data, { flush: true });
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

function inCache(name: string): string {
  return `${CACHE_FOLDER}${path.sep}${name}.${process.versions.v8}`;
}
