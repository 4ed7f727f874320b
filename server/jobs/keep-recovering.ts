import { messageOf } from '@/server/errors';
import type { Jobs } from './jobs';

const INTERVAL_MS = 3000;

/**
 * For the server alone: recovers now, and whenever another process dies with a job. A command may
 * be running in an agent's sandbox, where living processes look dead. Returns the way to stop.
 */
export function keepRecovering(jobs: Jobs, onError: (error: unknown) => void): () => void {
  let lastFault: string | null = null;

  async function recover(): Promise<void> {
    try {
      await jobs.recover();
      lastFault = null;
    } catch (error) {
      if (messageOf(error) !== lastFault) onError(error);
      lastFault = messageOf(error);
    }
  }

  void recover();
  const timer = setInterval(() => void recover(), INTERVAL_MS);
  return () => clearInterval(timer);
}
