const TICK_MS = 1000;

/** A tick that comes later than this was held up by sleep, and not by a busy machine. */
const LONGEST_TICK_MS = 30_000;

/**
 * Calls back once the machine has been awake for this long. On macOS and Windows a plain timer
 * counts the time under a closed lid, in which an agent can do nothing. Returns the way to cancel.
 */
export function afterAwake(milliseconds: number, callback: () => void): () => void {
  let left = milliseconds;
  let timer: NodeJS.Timeout;

  function wait(): void {
    const since = performance.now();
    timer = setTimeout(
      () => {
        const passed = performance.now() - since;
        if (passed <= LONGEST_TICK_MS) left -= passed;
        if (left > 0) wait();
        else callback();
      },
      Math.min(left, TICK_MS),
    );
  }

  wait();
  return () => clearTimeout(timer);
}
