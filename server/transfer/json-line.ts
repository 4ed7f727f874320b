/** JSON leaves these as they are, but some readers end a line there, and terminals obey others. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029]/g;

export function jsonLine(value: object): string {
  return `${JSON.stringify(value).replaceAll(UNSAFE, unicodeEscape)}\n`;
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** With its keys in the order in which Go writes a map. */
export function alphabetical(record: object): object {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}
