import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execaSync } from 'execa';
import { TestServer } from '@/e2e/support/server';
import { seededSandbox } from './support/ledgers';
import { LONG_ROUNDS, SIZES } from './support/plan';
import { random, wordOfRank, words } from './support/prose';
import { median, p95, report } from './support/report';
import { repeat, time, timeCommand, timeNode } from './support/timing';

const STARTS = 15;
const CALLS = 200;
const REQUESTS = 10_000;
/** Long enough for a server to finish what it does after its first page. */
const SETTLING_MS = 8000;

/** Problem 500 has a round of debate. Each of the two words is in thousands of texts. */
const QUICK_COMMANDS = {
  note: ['note', '500', 'Peak load is 200 a minute'],
  status: ['status', '500'],
  search: ['search', wordOfRank(100), wordOfRank(200)],
  'log set': ['log', 'set', 'worker', 'status=open'],
  'log show': ['log', 'show'],
  why: ['why', 'src/worker.js'],
};

const OTHER_COMMANDS = {
  problems: ['problems'],
  show: ['show', '500'],
  cost: ['cost', '500'],
  new: ['new', 'Order emails go out twice'],
};

const small = await seededSandbox('small');
const large = await seededSandbox('large');
const smallServer = new TestServer(small);
const server = new TestServer(large);

const between = (first: number, last: number): number =>
  first + Math.floor(random() * (last - first + 1));

const PROBLEMS = {
  'any problem': () => between(1, SIZES.large),
  [`${LONG_ROUNDS} rounds`]: () => 1,
};

/** Node and the two ledgers take turns, so that a busy moment weighs on all three. */
function timeCommands(commands: Record<string, string[]>, condition: string, atMost: number): void {
  for (const [name, args] of Object.entries(commands)) {
    const turns = Array.from({ length: STARTS }, () => ({
      node: timeNode(large, ['-e', '0']),
      small: timeCommand(small, args),
      large: timeCommand(large, args),
    }));
    const of = (key: keyof (typeof turns)[number]): number =>
      median(turns.map((turn) => turn[key]));

    report(`dlg ${name}, ${condition}`, of('large'), 'ms');
    report('  against node -e 0', of('large') / of('node'), '×', atMost);
    report('  against 1,000 problems', of('large') / of('small'), '×', 1.3);
  }
}

async function read(route: string): Promise<string> {
  const response = await fetch(`${server.url}${route}`);
  if (!response.ok) throw new Error(`${route} answered with ${response.status}.`);
  return response.text();
}

async function timeFirstPage(): Promise<void> {
  const node = [];
  const firstPage = [];
  for (let start = 0; start < 5; start += 1) {
    node.push(timeNode(large, ['-e', '0']));
    firstPage.push(await time(() => server.start().then(() => read('/'))));
    await server.stop();
  }

  report('dlg serve to first page', median(firstPage), 'ms');
  report('  against node -e 0', median(firstPage) / median(node), '×', 15);
}

async function timeState(): Promise<void> {
  const { problems } = JSON.parse(await read('/api/state')) as { problems: unknown[] };
  if (problems.length < SIZES.large) throw new Error(`${problems.length} problems were listed.`);

  report('GET /api/state', median(await repeat(21, () => read('/api/state'))), 'ms', 200);
}

async function timeCalls(calls: Record<string, (id: number) => Promise<unknown>>): Promise<void> {
  for (const [which, pick] of Object.entries(PROBLEMS)) {
    for (const [name, call] of Object.entries(calls)) {
      report(`p95 of ${name}, ${which}`, p95(await repeat(CALLS, () => call(pick()))), 'ms', 25);
    }
  }
}

function timeTrpc(): Promise<void> {
  const { problems, rounds } = server.anyone;
  return timeCalls({
    'problems.get': (problemId) => problems.get.query({ problemId }),
    'rounds.progress': (problemId) => rounds.progress.query({ problemId }),
    'problems.addNote': (problemId) => problems.addNote.mutate({ problemId, body: words(25) }),
  });
}

async function timeMcp(): Promise<void> {
  const client = new Client({ name: 'bench', version: '0' });
  const program = { command: process.execPath, args: [large.cli, 'mcp'] };
  await client.connect(new StdioClientTransport({ ...program, cwd: large.root, env: large.env }));

  async function call(name: string, input: Record<string, unknown>): Promise<void> {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(JSON.stringify(result));
  }

  await timeCalls({
    'MCP dlg_status': (id) => call('dlg_status', { problem_id: id }),
    'MCP dlg_note': (id) => call('dlg_note', { problem_id: id, text: words(25) }),
  }).finally(() => client.close());
}

/** Eight in ten read a problem, one writes a note and one searches. */
async function makeRequests(): Promise<void> {
  const { problems, search } = server.anyone;
  for (let request = 0; request < REQUESTS; request += 1) {
    const problemId = between(1, SIZES.large);
    if (request % 10 === 0) await problems.addNote.mutate({ problemId, body: words(25) });
    else if (request % 10 === 1) await search.find.query({ query: words(3) });
    else await problems.get.query({ problemId });
  }
}

function residentMegabytes(): number {
  return Number(execaSync('ps', ['-o', 'rss=', '-p', String(server.pid)]).stdout) / 1024;
}

try {
  report(
    'node -e 0',
    median(Array.from({ length: STARTS }, () => timeNode(large, ['-e', '0']))),
    'ms',
  );
  for (const sandbox of [small, large])
    timeCommand(sandbox, ['log', 'create', 'work', '--scope', 'Bench']);
  timeCommands(QUICK_COMMANDS, 'no server', 4);
  timeCommands(OTHER_COMMANDS, 'no server', 12);
  await timeFirstPage();

  await smallServer.start();
  await server.start();
  await read('/');
  await sleep(SETTLING_MS);
  report('Server memory, idle', residentMegabytes(), 'MB', 130);

  timeCommands(QUICK_COMMANDS, 'server running', 2);
  await timeState();
  await timeTrpc();
  await timeMcp();

  await makeRequests();
  report('Server memory, after 10,000 more requests', residentMegabytes(), 'MB', 250);
} finally {
  await smallServer.stop();
  await server.stop();
  small.remove();
  large.remove();
}
