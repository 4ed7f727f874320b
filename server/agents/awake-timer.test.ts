import { expect, onTestFinished, test, vi } from 'vitest';
import { afterAwake } from './awake-timer';

test('a night under a closed lid uses none of the time', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  let slept = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => Date.now() + slept);
  onTestFinished(() => {
    clock.mockRestore();
    vi.useRealTimers();
  });
  const [timedOut, cancelled] = [vi.fn(), vi.fn()];
  afterAwake(600_000, timedOut);
  const cancel = afterAwake(600_000, cancelled);

  vi.advanceTimersByTime(300_000);
  slept = 8 * 3_600_000;
  vi.advanceTimersByTime(299_000);
  expect(timedOut).not.toHaveBeenCalled();

  cancel();
  vi.advanceTimersByTime(5000);
  expect(timedOut).toHaveBeenCalledOnce();
  expect(cancelled).not.toHaveBeenCalled();
});
