import type { Job } from '@/client/job-ending';
import { oneLine } from '../output';

export function showProgress(job: Job): void {
  const latest = job.output.trimEnd().split('\n').at(-1) ?? '';
  showLine(Date.parse(job.queuedAt), [activityOf(job), latest].filter(Boolean).join(' · '));
}

/** One line at a terminal, rewritten in place. A pipe gets nothing. */
export function showLine(since: number, activity: string): void {
  if (!canRewriteLine()) return;

  const seconds = Math.max(0, Math.round((Date.now() - since) / 1000));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

  clearProgress();
  // With wrapping off, the terminal cuts the line, and it knows how wide each character is.
  process.stderr.write(`\x1b[?7l${oneLine(`${clock} ${activity}`).slice(0, 500)}\x1b[?7h`);
}

export function clearProgress(): void {
  if (!canRewriteLine()) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(1);
}

/** Calls back someone who has turned to another window. A pipe gets nothing. */
export function ringBell(): void {
  if (canRewriteLine()) process.stderr.write('\x07');
}

function canRewriteLine(): boolean {
  return process.stderr.isTTY && process.env.TERM !== 'dumb';
}

function activityOf({ state, phase, runs, waitingRuns }: Job): string {
  if (state === 'cancelling') return 'Cancelling';

  const working = runs.filter(({ endedAt }) => !endedAt).map(({ agent }) => agent);
  if (working.length === 0 && waitingRuns > 0) return 'Waiting in the queue';
  return [phase ?? 'Running', working.join(', ')].filter(Boolean).join(': ');
}
