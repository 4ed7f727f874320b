import { setFlagsFromString } from 'node:v8';

/**
 * Where memory is plentiful, V8 lets garbage grow to three times the live heap before it collects.
 * A server that stays open all day, or a send in a large tree, should not hold on to that.
 * Returns the way to undo it, which
 * matters because a code cache that is saved at exit is good only under the same flags.
 */
export function keepHeapSmall(): () => void {
  setFlagsFromString('--heap-growing-percent=50');
  return () => setFlagsFromString('--heap-growing-percent=0');
}
