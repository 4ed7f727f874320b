import { existsSync } from 'node:fs';
import { messageOf } from '@/server/errors';
import type { Operation, Prepared } from '../operations/operation';
import { expectExplained, expectOrderly, expectSound, faultsOfWrites } from '../support/checks';
import { OUTSIDE, traced, type Step } from '../support/trace';
import type { Scenario, Trial } from '../support/trial';
import { McpWriter } from '../support/writer';
import { whileWriting } from './writers';

const MOST_MISSES = 4;
const CROWDED_EVERY = 4;
/** Steps that only set a connection up, or tidy it. */
const IDLE = /: (PRAGMA (query_only|synchronous)|ROLLBACK)/;

interface Rehearsed {
  operation: Operation;
  prepared: Prepared;
  steps: Step[];
  reset: () => void;
}

/**
 * A random time would nearly always fall in Node's start-up. So the operation is first traced, and
 * then killed within a random step of each of its phases. The victim's own trace says where it died.
 */
export function killsDuring(operation: Operation): Scenario {
  return async (trial, share) => {
    const rehearsed = await share.turn(trial, () => rehearse(trial, operation));
    const phases = trial.random.shuffled(Object.keys(operation.phases));
    const landings: string[] = [];
    let [hits, crowded, misses] = [0, 0, 0];

    const { kills } = trial.options;
    const wantsMore = (): boolean =>
      kills === undefined ? hits < trial.count(8, 1) : hits === 0 || share.kills < kills;

    while (wantsMore()) {
      if (misses >= hits + MOST_MISSES) throw new Error('Too many kills missed it.');

      await share.turn(trial, async () => {
        if (!wantsMore()) return;
        const isCrowded = !!rehearsed.prepared.rival && trial.random.below(CROWDED_EVERY) === 0;
        const phase = phases[landings.length % phases.length];
        const landing = await killOnce(trial, rehearsed, phase, isCrowded);

        landings.push(landing);
        // A rival may well get there first.
        if (landing === OUTSIDE && !isCrowded) misses += 1;
        if (landing === OUTSIDE) return;
        hits += 1;
        share.kills += 1;
        if (share.kills % 100 === 0) console.log(`${share.kills} kills so far.`);
        if (isCrowded) crowded += 1;
      });
    }

    const killsIn = (phase: string): number => landings.filter((one) => one === phase).length;
    const counts = [...Object.keys(operation.phases), OUTSIDE].map(
      (one) => `${killsIn(one)} ${one}`,
    );
    trial.say(`Kills: ${counts.join(', ')}. Beside a rival and a writer: ${crowded}.`);
  };
}

async function rehearse(trial: Trial, operation: Operation): Promise<Rehearsed> {
  const prepared = await operation.prepare(trial);
  const reset = trial.snapshot();

  const { status, stderr, steps } = await traced(trial, operation, prepared);
  if (status !== 0) throw new Error(`It fails by itself:\n${stderr}`);

  const missing = Object.keys(operation.phases).find(
    (one) => !steps.some(({ phase }) => phase === one),
  );
  if (missing || steps.at(-1)?.phase !== OUTSIDE) {
    const seen = [...new Set(steps.map(({ label }) => label))].join('\n');
    throw new Error(`It never reached "${missing ?? 'its end'}". Its steps were:\n${seen}`);
  }
  return { operation, prepared, steps, reset };
}

/** Returns the phase in which the victim died. */
async function killOnce(
  trial: Trial,
  { operation, prepared, steps: all, reset }: Rehearsed,
  phase: string | undefined,
  isCrowded: boolean,
): Promise<string> {
  reset();
  const target = stepIn(trial, all, phase);
  const next = all[all.indexOf(target) + 1] ?? target;
  const delayMs = ((next.atMs - target.atMs) * trial.random.below(1000)) / 1000;

  const killing = traced(trial, operation, prepared, { killAt: target.name, delayMs });
  if (isCrowded) await crowd(trial, prepared, killing);
  const { signal, steps } = await killing;

  const last = steps.at(-1);
  const kill = isCrowded ? 'a kill in a crowd' : 'a kill';
  const when = `After ${kill} at step ${steps.length} of ${all.length}, ${last?.label}`;
  const fault = (line: string): void => trial.fault(`${when}: ${line}`);
  if (trial.options.verbose) trial.say(`${when} (${last?.phase})`);

  if (existsSync(trial.sandbox.project.ledgerFile) || !operation.setsLedgerAside) {
    faultsOfWrites(trial).forEach(fault);
  } else {
    const { stderr } = await trial.dlg(['status', '1']);
    expectExplained(trial, 'a command with no ledger', stderr, /restore/);
  }
  await prepared.recover(fault).catch((error: unknown) => fault(messageOf(error)));
  await expectSound(trial, `${when}, and recovery`);
  return signal === 'SIGKILL' && last ? last.phase : OUTSIDE;
}

/** For as long as the victim lives, a rival wants the same work done, and a writer's writes must not fail. */
async function crowd(
  trial: Trial,
  { rival, input }: Prepared,
  victim: Promise<unknown>,
): Promise<void> {
  if (!rival) return;

  // The victim's death must not be the end of a server that they use.
  const env = { DLG_NO_SERVER: '1' };
  await whileWriting([new McpWriter(trial, 'MCP', { env })], undefined, async () => {
    const [ending] = await Promise.all([trial.dlg(rival.command, { input, env }), victim]);
    expectOrderly(trial, 'the rival', ending, rival.refusal);
  });
}

/** Each kind of step is as likely as another, or a thousand inserts would hide the one commit. */
function stepIn({ random }: Trial, steps: Step[], phase: string | undefined): Step {
  const candidates = steps.filter((step) => step.phase === phase && !IDLE.test(step.label));
  const kindOf = ({ name }: Step): string =>
    /INSERT|UPDATE|DELETE|TRIGGER/.exec(name)?.[0] ?? name.replace(/^\d+/, '');
  const kind = random.pick([...new Set(candidates.map(kindOf))]);
  return random.pick(candidates.filter((step) => kindOf(step) === kind));
}
