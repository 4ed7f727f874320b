import { setFlagsFromString } from 'node:v8';

const LONG_MS = 1500;

/**
 * Where memory is plentiful, V8 lets garbage grow to three times the live heap before it collects.
 * A server that stays open all day, a send in a large tree or a large import should not hold on to
 * that. Returns the way to undo it, which matters because a code cache that is saved at exit is
 * good only under the same flags.
 */
export function keepHeapSmall(): () => void {
  setFlagsFromString('--heap-growing-percent=50');
  return () => setFlagsFromString('--heap-growing-percent=0');
}

/** For work that is mostly short. Until it is undone, chunks are loaded without their code cache. */
export function keepHeapSmallIfLong(): () => void {
  let restore: (() => void) | undefined;
  const timer = setTimeout(() => (restore = keepHeapSmall()), LONG_MS).unref();

  return () => {
    clearTimeout(timer);
    restore?.();
  };
}
