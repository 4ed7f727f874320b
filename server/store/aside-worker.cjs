// The thread that aside.ts starts. It is given as text, so that the bundle needs no further file.
const { parentPort, workerData } = require('node:worker_threads');

const { driver, file, timeout, task } = workerData;
const { DatabaseSync, backup } = require(driver);

async function perform() {
  const db = new DatabaseSync(file, { timeout, returnArrays: true });
  try {
    // Each page is read once, and the process would keep the memory of a larger cache.
    db.exec('PRAGMA cache_size = 100');
    if (task.name === 'check') return db.prepare('PRAGMA quick_check(1)').all()[0][0];
    if (task.name === 'vacuum') {
      db.exec(task.after);
      return db.prepare('VACUUM INTO ?').run(task.to);
    }

    // An open read pins one snapshot; without it, every outside write would restart the copy.
    db.exec('BEGIN; PRAGMA schema_version');
    return await backup(db, task.to);
  } finally {
    db.close();
  }
}

perform().then(
  (result) => parentPort.postMessage({ result }),
  // An error would lose its code on the way.
  ({ message, errcode }) => parentPort.postMessage({ fault: { message, errcode } }),
);
