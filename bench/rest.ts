import Database from 'better-sqlite3';
import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { median, report } from './report';

const PROBLEMS = 10_000;
const REPEATS = 21;

const sandbox = new Sandbox();
const server = new TestServer(sandbox);

/** The list reads these rows and no events, so only they are written: a hundred trees. */
function seed(): void {
  const db = new Database(sandbox.project.ledgerFile);
  db.exec(`
    WITH RECURSIVE each(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each WHERE n < ${PROBLEMS})
    INSERT INTO Problem (uid, number, parentUid, title, context, author, authority, createdAt, updatedAt)
    SELECT 'uid-' || n, n, iif(n > 100, 'uid-' || (n % 100 + 1), NULL),
      'Which way should part ' || n || ' of the shop be built?', hex(randomblob(250)),
      'user', 'person', datetime(), datetime()
    FROM each`);
  db.close();
}

async function timeState(): Promise<number> {
  const start = performance.now();
  const body = await (await fetch(`${server.url}/api/state`)).text();
  const elapsed = performance.now() - start;

  const { problems } = JSON.parse(body) as { problems: unknown[] };
  if (problems.length !== PROBLEMS) throw new Error(`${problems.length} problems were listed.`);
  return elapsed;
}

try {
  await server.start();
  seed();

  const figures = [];
  for (let repeat = 0; repeat < REPEATS; repeat += 1) figures.push(await timeState());
  report('GET /api/state, 10,000 problems', median(figures), 'ms', 200);
} finally {
  await server.stop();
  sandbox.remove();
}
