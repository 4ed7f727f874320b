import path from 'node:path';
import { mintKey } from '@/server/config/keys';
import {
  fencedJson,
  PROMPT_MARKS,
  SAMPLE_FILES,
  SAMPLE_FINAL,
  sampleAnalysis,
} from '@/server/testing/samples';
import { BUILT } from '../support/main-job-script';
import { expect, test } from '../support/test';
import { isolatedEnvironment, REAL_CLIS } from './environment';
import type { ModelRule } from './stand-in/script';
import { startStandIn } from './stand-in/server';

const RESERVATION = 'However, a restart between the send and the update loses the order.';
const CONCERN = 'nobody hears of a row that is stuck';
const PASTED_OBJECTION = 'Five seconds is longer than a shopper waits.';
const AFTERTHOUGHT = 'The migration empties the table before it copies it.';

const RUNNERS_REVIEW = `# Response to Claude's proposal

### [K1] Deduplication

**Status:** Agree on paper. ${RESERVATION}

### [K2] Poll interval — ACCEPT

It is cheap.

## Additional considerations

1. **No alarm**: ${CONCERN}. This is a blocker.`;

const PASTED_REVIEW = `| Point | Notes | My vote |
|---|---|---|
| K1 | It survives a restart. | Agree |
| K2 | ${PASTED_OBJECTION} | Disagree |

${AFTERTHOUGHT}`;

const MODEL: ModelRule[] = [
  { when: PROMPT_MARKS.implement, actions: [{ do: 'write', ...BUILT }], answer: 'Added it.' },
  { when: PROMPT_MARKS.finalise, answer: fencedJson(SAMPLE_FINAL) },
  {
    when: '## Unclear passages',
    answer: fencedJson(sampleAnalysis({ unclear: [{ quote: RESERVATION, as: 'objection' }] })),
  },
  { when: PROMPT_MARKS.analyse, answer: fencedJson(sampleAnalysis()) },
  {
    firstSays: RUNNERS_REVIEW,
    actions: [{ do: 'read', path: 'src/worker.js' }],
    answer: 'I checked that file once more. My review above stands.',
  },
];

for (const tool of REAL_CLIS) {
  test(`every objection reaches the person before approval, through ${tool}`, async ({
    sandbox,
  }) => {
    const standIn = await startStandIn(MODEL);
    const folder = path.join(sandbox.folder, tool);
    Object.assign(sandbox.env, isolatedEnvironment(tool, folder, standIn.url));
    sandbox.commit(SAMPLE_FILES);

    async function dlg(args: string[], options = {}) {
      const result = await sandbox.dlgWith(options, ...args);
      expect(result.exitCode, `dlg ${args.join(' ')}\n${result.stderr}`).toBe(0);
      return result;
    }

    try {
      await dlg(['init']);
      await dlg(['config', 'use', '--yes', tool]);
      await dlg(['config', 'set-runner', '--yes', 'second', tool]);
      const env = { DLG_KEY: (await mintKey(sandbox.project, { name: 'test' })).secret };

      await dlg(['new', 'Order emails go out twice after a restart']);
      await dlg(['analyse', '1']);
      await dlg(['review', '1', 'chat'], { input: PASTED_REVIEW });
      await dlg(['run', '1', 'second']);
      await dlg(['analyse', '1']);

      const { board } = JSON.parse((await dlg(['show', '1', '--json'])).stdout);
      expect(board).toMatchObject([
        { key: 'N1', severity: 'blocker' },
        { key: 'K1', disagreements: [{ objection: { primarysReading: true } }] },
        { key: 'K2', disagreements: [{ reviewer: 'chat' }] },
      ]);

      await dlg(['finalise', '1'], { env });
      const { stderr } = await dlg(['approve', '1', '--yes'], { env });
      for (const words of [RESERVATION, CONCERN, PASTED_OBJECTION, AFTERTHOUGHT]) {
        expect(stderr).toContain(words);
      }

      await dlg(['implement', '1', '--yes'], { env });
      expect(JSON.parse((await dlg(['status', '1', '--json'])).stdout).status).toBe('sent');
    } finally {
      await standIn.close();
    }
  });
}
