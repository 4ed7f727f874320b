import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { PLAN_OBJECTIONS, SAMPLE_FILES, SAMPLE_PLAN } from '@/server/testing/samples';
import { expectCounts, type Fault } from '../support/checks';
import { Team } from '../support/team';
import type { Trial } from '../support/trial';
import { createLedgerWithLog } from '../support/writes';
import { AGENT_STARTS, CLOSED, EXIT, type Operation } from './operation';

const command = ['hook', 'claude'];
/** A hook never fails. */
const rival = { command, refusal: /$^/ };

export const planHook: Operation = {
  phases: {
    'recording the plan': /BEGIN IMMEDIATE/,
    'the reviewers’ runs': AGENT_STARTS,
    'storing their replies': /INSERT INTO "?Reply/,
  },
  end: CLOSED,

  async prepare(trial) {
    const team = new Team(trial, {
      ada: [{ answer: PLAN_OBJECTIONS }],
      bob: [{ answer: '[K1] AGREE: fine.\n[K2] AGREE: fine.' }],
    });
    trial.sandbox.commit(SAMPLE_FILES);
    await createLedgerWithLog(trial);

    const input = eventOf(trial, 'planning', {
      hook_event_name: 'PermissionRequest',
      tool_name: 'ExitPlanMode',
      tool_input: { plan: SAMPLE_PLAN },
    });

    // The agent offers the same plan again. It goes back once, and after that the user is told.
    async function recover(fault: Fault): Promise<void> {
      const answer = await trial.succeed(command, { input });
      if (!/loses the email|still stand/.test(answer) || answer.includes('not reviewed'))
        fault(`The objections were not given: ${answer}`);

      expectCounts(trial, fault, { Analysis: 1, Reply: 2 });
      team.faults().forEach(fault);
    }
    return { command, input, recover, rival };
  },
};

/** The governed file has been moved, so the hook has to ask git, and keeps what it said. */
export const codeHook: Operation = {
  phases: {
    'following the file': /^start git/,
    'noting what was told': /^writeFile .*[\da-f]{32}$/,
  },
  end: EXIT,

  async prepare(trial) {
    const { sandbox } = trial;
    const decision = 'Send each email once';
    sandbox.commit(SAMPLE_FILES);
    await createLedgerWithLog(trial);
    await trial.succeed(['decide', 'Emails', decision, '--why', 'People complain']);
    await trial.succeed(['governs', '2', '--add', 'src/worker.js']);

    mkdirSync(path.join(sandbox.root, 'mail'));
    sandbox.git('mv', 'src/worker.js', 'mail/worker.js');
    sandbox.git('commit', '--message', 'Move the worker');

    const reading = (session: string): string =>
      eventOf(trial, session, {
        hook_event_name: 'PostToolUse',
        tool_name: 'Read',
        tool_input: { file_path: path.join(sandbox.root, 'mail/worker.js') },
      });

    async function recover(fault: Fault): Promise<void> {
      const read = (): Promise<string> => trial.succeed(command, { input: reading('next') });
      const answers = await Promise.all([read(), read()]);

      const { length } = answers.filter((answer) => answer.includes(decision));
      if (length !== 1) fault(`Of two hooks side by side, ${length} told the decision.`);
    }
    return { command, input: reading('first'), recover, rival };
  },
};

function eventOf({ sandbox }: Trial, session: string, event: object): string {
  return JSON.stringify({ session_id: session, cwd: sandbox.root, ...event });
}
