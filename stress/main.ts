import { randomInt } from 'node:crypto';
import path from 'node:path';
import { Argument, Command } from 'commander';
import { messageOf } from '@/server/errors';
import { backup, restore } from './operations/backups';
import { keeping, mergingRivals } from './operations/conflicts';
import { codeHook, planHook } from './operations/hooks';
import {
  applying,
  copyingAgain,
  copyingIgnored,
  implementation,
  revert,
} from './operations/implementation';
import { importing } from './operations/import';
import { migration } from './operations/migration';
import { note } from './operations/note';
import { redaction } from './operations/redaction';
import { dispatching, going, resuming } from './operations/rounds';
import { sync } from './operations/sync';
import { controls } from './scenarios/controls';
import { damage } from './scenarios/damage';
import { fullDisk, fullDiskDuring } from './scenarios/full-disk';
import { killsDuring } from './scenarios/kills';
import { readOnly } from './scenarios/read-only';
import { killsAmongWriters, writers } from './scenarios/writers';
import { Share } from './support/share';
import { Trial, type Options, type Scenario } from './support/trial';

const OPERATIONS = {
  note,
  migration,
  import: importing,
  implementation,
  copy: copyingAgain,
  apply: applying,
  ignored: copyingIgnored,
  revert,
  'plan-hook': planHook,
  'code-hook': codeHook,
  go: going,
  dispatcher: dispatching,
  resume: resuming,
  sync,
  conflict: mergingRivals,
  keep: keeping,
  redaction,
  backup,
  restore,
};

const KILLS = Object.fromEntries(
  Object.entries(OPERATIONS).map(([name, operation]) => [`kill-${name}`, killsDuring(operation)]),
);

const SCENARIOS: Record<string, Scenario> = {
  controls: inOneTurn(controls),
  writers: inOneTurn(writers),
  'kill-writers': inOneTurn(killsAmongWriters),
  'full-disk': inOneTurn(fullDisk),
  'full-disk-apply': inOneTurn(fullDiskDuring(applying)),
  'read-only': inOneTurn(readOnly),
  damage: inOneTurn(damage),
  ...KILLS,
};

const command = new Command('npm run stress --')
  .addArgument(new Argument('[scenario...]').choices(Object.keys(SCENARIOS)))
  .option('--seed <text>', 'repeats the choices of an earlier run', String(randomInt(1e9)))
  .option('--short', 'a few cases of each scenario', false)
  .option(
    '--kills <count>',
    'only kills, until so many have landed; each operation gets equal time',
    Number,
  )
  .option('--no-mounts', 'as on a machine where mounting is not permitted')
  .option('--verbose', 'print each failure that a user saw', false)
  .option('--cli <file>', 'the built command', (file) => path.resolve(file))
  .parse();
const options = command.opts<Options>();

// Every trial tidies up on `exit`, which a signal's default action would skip.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

console.log(`Seed ${options.seed}`);
const startedAt = performance.now();
const share = new Share();
const names =
  command.args.length > 0 ? command.args : Object.keys(options.kills ? KILLS : SCENARIOS);
const failed: string[] = [];

// Each trial listens for it.
process.setMaxListeners(0);

await Promise.all(
  Object.entries(SCENARIOS)
    .filter(([name]) => names.includes(name))
    .map(([name, scenario]) => run(name, scenario)),
);

const seconds = ((performance.now() - startedAt) / 1000).toFixed(0);
console.log(`\n${share.kills} kills landed inside an operation.`);
if (failed.length === 0) {
  console.log(`Passed in ${seconds} s.`);
} else {
  const again = [...failed, '--seed', options.seed];
  if (options.short) again.push('--short');
  if (options.kills) again.push('--kills', String(options.kills));
  console.log(`Failed. To repeat it: npm run stress -- ${again.join(' ')}`);
  process.exitCode = 1;
}

async function run(name: string, scenario: Scenario): Promise<void> {
  const trial = new Trial(name, options);
  await scenario(trial, share).catch((error: unknown) => trial.fault(messageOf(error)));
  await trial.end();

  console.log(['', name, ...trial.lines, trial.faults === 0 ? '  ok' : '  FAILED'].join('\n'));
  if (trial.faults > 0) failed.push(name);
}

function inOneTurn(scenario: (trial: Trial) => Promise<void>): Scenario {
  return (trial) => share.turn(trial, () => scenario(trial));
}
