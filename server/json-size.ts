import { limits } from './limits';

const [QUOTE, BACKSLASH, COMMA, COLON] = [0x22, 0x5c, 0x2c, 0x3a];
const [OPEN_OBJECT, OPEN_LIST, CLOSE_OBJECT, CLOSE_LIST] = [0x7b, 0x5b, 0x7d, 0x5d];

/**
 * Names the limit that a JSON text is past, if any. Parsing costs by the value and not by the byte:
 * `{}` takes up twenty times its length, and JSON.parse cannot be stopped once it has begun.
 */
export function jsonLimitPassed(json: string, mostValues: number): string | null {
  // Each thing that is counted takes a character.
  if (json.length < Math.min(mostValues, limits.jsonKeys, limits.jsonContainers)) return null;

  const keysAbove: number[] = [];
  let [values, containers, keys] = [0, 0, 0];

  for (let at = 0; at < json.length; at++) {
    switch (json.charCodeAt(at)) {
      case QUOTE:
        for (at++; at < json.length && json.charCodeAt(at) !== QUOTE; at++) {
          if (json.charCodeAt(at) === BACKSLASH) at++;
        }
        break;
      case COMMA:
        if (++values >= mostValues) return counted(mostValues, 'values');
        break;
      case COLON:
        if (++keys > limits.jsonKeys) return counted(limits.jsonKeys, 'keys in one object');
        break;
      case OPEN_OBJECT:
      case OPEN_LIST:
        if (++containers > limits.jsonContainers) {
          return counted(limits.jsonContainers, 'objects and lists');
        }
        keysAbove.push(keys);
        keys = 0;
        break;
      case CLOSE_OBJECT:
      case CLOSE_LIST:
        keys = keysAbove.pop() ?? 0;
    }
  }
  return null;
}

function counted(most: number, what: string): string {
  return `the limit of ${most.toLocaleString('en')} ${what}`;
}
