import { z } from 'zod';
import { handleOf } from '@/server/long-work/under-way';
import { describeProgress } from '@/server/long-work/wording';
import { anyone, router } from '../procedures';

const onWork = z.object({ workId: z.uuid() });

/** For a call that was given a `workId`. Only its caller knows that, so these need no key. */
export const longWorkRouter = router({
  /** Null before the work has begun, and after it has ended. */
  progress: anyone.input(onWork).query(({ input }) => {
    const progress = handleOf(input.workId)?.progress;
    return progress ? { ...progress, inWords: describeProgress(progress) } : null;
  }),

  /** The call's own answer says what came of it. False if no such work is under way. */
  stop: anyone.input(onWork).mutation(({ input }) => {
    const handle = handleOf(input.workId);
    handle?.stop();
    return handle !== undefined;
  }),
});
