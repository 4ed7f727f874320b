import childProcess from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import threads, { Worker } from 'node:worker_threads';

// Loaded into the built command with `--import`. It lists each step that changes something (SQL,
// a file, a program started) just before it is taken, and sends SIGKILL during a chosen one.

const { traceFile, folder, killAt, delayMs } = JSON.parse(process.env.STRESS_TRACE);
const FILE_CHANGES = ['rename', 'rm', 'rmdir', 'unlink', 'writeFile', 'copyFile', 'chmod'];
const CHANGING_SQL =
  /\b(INSERT|UPDATE|DELETE|REPLACE INTO|CREATE|DROP|VACUUM|COMMIT|journal_mode|wal_checkpoint)\b|user_version =/;

const trace = fs.openSync(traceFile, 'w');
const fuse = new Int32Array(new SharedArrayBuffer(4));
const counts = new Map();
const reading = new WeakSet();

// A thread of its own, so that the signal can arrive in the middle of a call such as COMMIT.
const KILLER = `
  const { fuse, delayMs } = require('node:worker_threads').workerData;
  Atomics.wait(fuse, 0, 0);
  Atomics.wait(fuse, 0, 1, delayMs);
  process.kill(process.pid, 'SIGKILL');
`;
if (killAt !== undefined) {
  const killer = new Worker(KILLER, { eval: true, execArgv: [], workerData: { fuse, delayMs } });
  await new Promise((resolve) => killer.once('online', resolve));
  killer.unref();
}

function step(text) {
  // However late that thread is scheduled, the next step is never taken.
  if (Atomics.load(fuse, 0) === 1) process.kill(process.pid, 'SIGKILL');

  // A step is known by its kind and its count, which hold when other work comes in between.
  const label = text.replaceAll(/\s+/g, ' ').slice(0, 120);
  const kind = label.replaceAll(/[\da-f-]{4,}|\d+|redacting-\w+/g, '');
  counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const name = `${counts.get(kind)} ${kind}`;

  fs.writeSync(trace, `${JSON.stringify({ label, name, atMs: performance.now() })}\n`);
  if (name === killAt) {
    Atomics.store(fuse, 0, 1);
    Atomics.notify(fuse, 0);
  }
}

function watch(owner, method, labelOf) {
  const original = owner[method];
  function value(...args) {
    const label = labelOf.apply(this, args);
    if (label) step(label);
    return original.apply(this, args);
  }
  // The driver's methods cannot be assigned to.
  Object.defineProperty(owner, method, { value, writable: true, configurable: true });
}

function sqlLabel(database, sql) {
  if (sql.includes('query_only = ON')) reading.add(database);
  if (reading.has(database)) {
    if (sql.includes('query_only = OFF')) reading.delete(database);
    return false;
  }
  const file = database.location() ?? '';
  return file.startsWith(folder) && `${path.basename(file)}: ${sql.trim()}`;
}

function traced(database) {
  const { prepare } = database;
  const value = (sql) => {
    const statement = prepare.call(database, sql);
    for (const method of ['run', 'get', 'all']) {
      watch(statement, method, () => CHANGING_SQL.test(sql) && sqlLabel(database, sql));
    }
    return statement;
  };
  Object.defineProperty(database, 'prepare', { value });
  watch(database, 'exec', (sql) => sqlLabel(database, sql));
  watch(database, 'close', () => sqlLabel(database, 'CLOSE'));
  return database;
}

// The built command has its own copy of the driver.
const requireAsCommand = createRequire(process.argv[1]);
const driverFile = requireAsCommand.resolve('@photostructure/sqlite');
const driver = requireAsCommand(driverFile);
requireAsCommand.cache[driverFile].exports = {
  ...driver,
  DatabaseSync: function (...args) {
    return traced(new driver.DatabaseSync(...args));
  },
};

for (const method of FILE_CHANGES) {
  const labelOf = (first, second) => {
    const file = String(method === 'rename' ? second : first);
    return file.startsWith(folder) && `${method} ${file.split(path.sep).slice(-2).join('/')}`;
  };
  watch(fs, method, labelOf);
  watch(fs, `${method}Sync`, labelOf);
  watch(fs.promises, method, labelOf);
}

// The command copies and checks whole files in a thread, whose own steps are out of sight.
threads.Worker = class extends Worker {
  constructor(source, options) {
    step(`thread ${options?.workerData?.task?.name}`);
    super(source, options);
  }
};

const { spawn } = childProcess;
childProcess.spawn = (program, args, options) => {
  const child = spawn(program, args, options);
  fs.appendFileSync(`${traceFile}.pids`, `${child.pid}\n`);
  step(`start ${path.basename(program)} ${args.join(' ')}`);
  return child;
};

process.once('exit', () => step('exit'));
