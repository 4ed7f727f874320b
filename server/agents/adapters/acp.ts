import { accessOf, withoutAcpWord } from '../acp/access';
import { Turn } from '../acp/turn';
import type { Adapter } from './adapter';

/** Any agent that speaks the Agent Client Protocol. */
export const acp: Adapter = {
  launch: ({ argv }, run) => run({ argv: withoutAcpWord(argv) }),

  converse: (transcript, { argv, workdir }, prompt) =>
    new Turn(transcript, { prompt, workdir, access: accessOf(argv) }, {}),
};
