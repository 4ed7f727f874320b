import { letLimitsEnd } from '@/e2e/support/usage-limits';
import { HARD_PRIMARY, HARD_REVIEWERS } from '@/server/testing/hard-problem';
import { SAMPLE_FILES, sampleAnalysis } from '@/server/testing/samples';
import { command as tryCommand } from '../support/attempts';
import { countOf, expectCounts, type Fault } from '../support/checks';
import { isAtRest, SERVE, windUp, windUpByServer } from '../support/server';
import { Team } from '../support/team';
import type { Trial } from '../support/trial';
import { createLedgerWithLog } from '../support/writes';
import { AGENT_STARTS, CLOSED, type Operation } from './operation';

const QUEUED = /INSERT INTO "?Job\b/;
const SERVER_STOPS = /UPDATE "?ServerSpan"? SET "?until"? = \? , "?stopped/;
const TAKEN = /busy|already|running|can be run without you|has gone on|no longer|stopped/i;

export const going: Operation = {
  phases: {
    queueing: /BEGIN IMMEDIATE/,
    proposing: AGENT_STARTS,
    analysing: /INSERT INTO "?Alternative/,
    reviewing: /INSERT INTO "?Analysis/,
    'processing the replies': /INSERT INTO "?Reply/,
  },
  end: CLOSED,

  async prepare(trial) {
    const team = new Team(trial, { claude: HARD_PRIMARY, ...HARD_REVIEWERS });
    await createProblem(trial);
    const command = ['go', '1', '--propose'];

    async function recover(fault: Fault): Promise<void> {
      const { length } = team.runs();
      await windUp(trial);
      if (team.runs().length > length) fault('A run was started that nobody asked for.');

      await tryCommand(trial, ...(countOf(trial, 'Analysis') === 0 ? command : ['go', '1']))(TAKEN);
      expectCounts(trial, fault, { Analysis: 2, Reply: 2 });
      team.faults().forEach(fault);
    }
    return { command, recover, rival: { command: ['go', '1'], refusal: TAKEN } };
  },
};

/** Rounds wait for a reply by copy and paste, and the command that brings it sets them going. */
export const dispatching: Operation = {
  phases: {
    'storing the reply': /BEGIN IMMEDIATE/,
    'queueing the rounds': QUEUED,
    'the primary’s run': AGENT_STARTS,
  },
  end: CLOSED,

  async prepare(trial) {
    const claude = [{ answer: sampleAnalysis() }];
    const team = new Team(trial, { claude, ada: HARD_REVIEWERS.ada }, ['chat']);
    await createProblem(trial);
    await trial.succeed(['cycle', '1', '--rounds', '1']);

    const command = ['review', '1', 'chat'];
    const input = '[K1] AGREE\n[K2] AGREE';
    const before = team.runs().length;

    async function recover(fault: Fault): Promise<void> {
      if (countOf(trial, 'Reply') === 1) await trial.succeed(command, { input });

      // What was due and not yet queued must start, and what was cut short must not.
      const expected = countOf(trial, 'Job') === 1 ? before + 1 : team.runs().length;
      await windUpByServer(trial);
      expectCounts(trial, fault, { Job: 2, Run: expected });

      if (countOf(trial, 'Analysis') === 1) await trial.succeed(['cycle', '1', '--continue']);
      expectCounts(trial, fault, { Analysis: 2, Reply: 2 });
      team.faults().forEach(fault);
    }
    return { command, input, recover, rival: { command: ['jobs'], refusal: /$^/ } };
  },
};

/** The primary met its usage limit, which has now ended, and the server is to go on by itself. */
export const resuming: Operation = {
  phases: {
    'claiming the plan': /UPDATE "?QueuePause/,
    queueing: QUEUED,
    'the primary’s run': AGENT_STARTS,
  },
  end: SERVER_STOPS,

  async prepare(trial) {
    const limit = { fail: 'rateLimited', limitSeconds: 7200, times: 1 } as const;
    const team = new Team(trial, { claude: [limit, ...HARD_PRIMARY] });
    await createProblem(trial);
    await trial.dlg(['analyse', '1']);
    await trial.succeed(['retry', '1', '--later']);
    letLimitsEnd(trial.sandbox);

    const planOf = (): string | undefined =>
      trial.rows<{ state: string }>("SELECT plan ->> 'state' AS state FROM QueuePause")[0]?.state;

    // A note by the writer beside it calls the plan off.
    const notes = countOf(trial, 'Note');
    const isCalledOff = (): boolean => planOf() === 'refused' && countOf(trial, 'Note') > notes;

    async function recover(fault: Fault): Promise<void> {
      const [wasPlanned, before] = [planOf() === 'planned', team.runs().length];
      await windUpByServer(trial);
      expectCounts(trial, fault, { Run: wasPlanned && !isCalledOff() ? 2 : before });

      if (countOf(trial, 'Analysis') === 0) await trial.succeed(['analyse', '1']);
      expectCounts(trial, fault, { Analysis: 1 });
      team.faults().forEach(fault);
    }
    return {
      command: SERVE,
      isOver: () => (countOf(trial, 'Job') > 1 || isCalledOff()) && isAtRest(trial),
      recover,
      rival: {
        command: ['retry', '1', '--wait'],
        refusal: new RegExp(`${TAKEN.source}|has changed`, 'i'),
      },
    };
  },
};

async function createProblem(trial: Trial): Promise<void> {
  trial.sandbox.commit(SAMPLE_FILES);
  await createLedgerWithLog(trial);
}
