import { randomInt } from 'node:crypto';
import path from 'node:path';
import { Argument, Command } from 'commander';
import { messageOf } from '@/server/errors';
import { implementation, revert } from './operations/implementation';
import { importing } from './operations/import';
import { migration } from './operations/migration';
import { redaction } from './operations/redaction';
import { sync } from './operations/sync';
import { controls } from './scenarios/controls';
import { damage } from './scenarios/damage';
import { fullDisk } from './scenarios/full-disk';
import { killsDuring } from './scenarios/kills';
import { readOnly } from './scenarios/read-only';
import { killsAmongWriters, writers } from './scenarios/writers';
import { Trial, type Options, type Scenario } from './support/trial';

const SCENARIOS: Record<string, Scenario> = {
  controls,
  writers,
  'kill-writers': killsAmongWriters,
  'kill-migration': killsDuring(migration),
  'kill-import': killsDuring(importing),
  'kill-implementation': killsDuring(implementation),
  'kill-revert': killsDuring(revert),
  'kill-sync': killsDuring(sync),
  'kill-redaction': killsDuring(redaction),
  'full-disk': fullDisk,
  'read-only': readOnly,
  damage,
};

/** Far above what a scenario needs, so that only a hang reaches it. */
const SCENARIO_LIMIT_MS = 10 * 60_000;

const command = new Command('npm run stress --')
  .addArgument(new Argument('[scenario...]').choices(Object.keys(SCENARIOS)))
  .option('--seed <text>', 'repeats the choices of an earlier run', String(randomInt(1e9)))
  .option('--short', 'a few cases of each scenario', false)
  .option('--no-mounts', 'as on a machine where mounting is not permitted')
  .option('--verbose', 'print each failure that a user saw', false)
  .option('--cli <file>', 'the built command', (file) => path.resolve(file))
  .parse();
const options = command.opts<Options>();

// Every trial tidies up on `exit`, which a signal's default action would skip.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

console.log(`Seed ${options.seed}`);
const startedAt = performance.now();
const failed: string[] = [];

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  if (!(await passes(name, scenario))) failed.push(name);
}

if (failed.length === 0) {
  console.log(`\nPassed in ${secondsSince(startedAt)} s.`);
} else {
  const again = [...failed, '--seed', options.seed, ...(options.short ? ['--short'] : [])];
  console.log(`\nFailed. To repeat it: npm run stress -- ${again.join(' ')}`);
  process.exitCode = 1;
}

async function passes(name: string, scenario: Scenario): Promise<boolean> {
  console.log(`\n${name}`);
  const begunAt = performance.now();
  const trial = new Trial(name, options);

  const limit = setTimeout(() => {
    console.log(`  FAULT: not finished after ${secondsSince(begunAt)} s.`);
    process.exit(1);
  }, SCENARIO_LIMIT_MS);
  await scenario(trial).catch((error: unknown) => trial.fault(messageOf(error)));
  await trial.end();
  clearTimeout(limit);

  console.log(`  ${trial.faults === 0 ? 'ok' : 'FAILED'}, ${secondsSince(begunAt)} s`);
  return trial.faults === 0;
}

function secondsSince(start: number): string {
  return ((performance.now() - start) / 1000).toFixed(0);
}
