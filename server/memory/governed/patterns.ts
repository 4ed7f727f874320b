import ignore from 'ignore';
import type { CodePlace } from './types';

// A pattern is a file, a folder or a glob, from the working directory and with forward slashes.
// The empty one is the working directory itself.

/** Brackets are no wildcard, since frameworks name files such as `[id].tsx`. */
export function isGlob(pattern: string): boolean {
  return /[*?]/.test(pattern);
}

/** The part before the first name with a wildcard. All that the pattern covers lies there. */
export function baseOf(pattern: string): string {
  const names = pattern.split('/');
  const wild = names.findIndex(isGlob);
  return wild < 0 ? pattern : names.slice(0, wild).join('/');
}

export function isUnder(folder: string, file: string): boolean {
  return folder === '' || file === folder || file.startsWith(`${folder}/`);
}

/** A glob is read as in `.gitignore`. */
export function covers(pattern: string, file: string): boolean {
  if (!isGlob(pattern)) return isUnder(pattern, file);

  const rule = pattern.replaceAll(/[[\]\\]|^[!#]/g, '\\$&');
  return ignore.isPathValid(file) && ignore({ ignorecase: false }).add(rule).ignores(file);
}

/** The path itself, and every folder above it. */
export function withFoldersAbove(file: string): string[] {
  const names = file.split('/');
  return [...new Set(['', ...names.map((_, index) => names.slice(0, index + 1).join('/'))])];
}

export function depthOf(file: string): number {
  return file === '' ? 0 : file.split('/').length;
}

/** Reads `path`, or `path:12` as compilers and links write it. Of a range, its start counts. */
export function placeIn(typed: string): CodePlace {
  const suffix = /(?::|#L)(\d{1,9})(?:[-:]L?\d{1,9})?$/.exec(typed);
  return suffix ? { path: typed.slice(0, suffix.index), line: Number(suffix[1]) } : { path: typed };
}
