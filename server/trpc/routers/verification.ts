import { lastResult } from '@/server/verify/result';
import { describeVerification } from '@/server/verify/wording';
import { shownCommand } from '@/server/config/shown-command';
import { anyone, router } from '../procedures';

export const verificationRouter = router({
  /** What `dlg verify` last found. Only that command verifies, so that no server is held up. */
  last: anyone.query(async ({ ctx: { ledger } }) => {
    const result = lastResult(ledger.project);
    return {
      result: result && { ...result, ...describeVerification(result) },
      events: await ledger.store.head(),
      command: shownCommand(ledger.project, 'verify'),
    };
  }),
});
