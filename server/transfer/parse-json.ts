import { messageOf } from '@/server/errors';
import { refuseImport } from './refusal';

const UTF8 = new TextDecoder('utf-8', { fatal: true });
const DEEPEST_JSON = 32;

export function decodeUtf8(place: string, bytes: Buffer): string {
  try {
    return UTF8.decode(bytes);
  } catch {
    throw refuseImport(`${place} is cut off, or is not UTF-8 text.`, 'Save the export as UTF-8.');
  }
}

export function parseJson(bytes: Buffer): unknown {
  const text = decodeUtf8('The file', bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    const place = `it ends after ${bytes.length} bytes`;
    throw refuseImport(`The file is cut off or is not JSON (${place}): ${messageOf(error)}.`);
  }
}

/** JSON.parse takes any depth, but JSON.stringify would run out of stack. */
export function requireShallow(place: string, value: unknown): void {
  if (!nestsDeeper(value, DEEPEST_JSON)) return;
  throw refuseImport(`${place} holds JSON that is nested more than ${DEEPEST_JSON} deep.`);
}

function nestsDeeper(value: unknown, depth: number): boolean {
  if (!(value instanceof Object)) return false;
  return depth === 0 || Object.values(value).some((each) => nestsDeeper(each, depth - 1));
}
