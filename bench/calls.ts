// Times the reads of tRPC, REST and MCP on both ledgers. `CALLS=REGEX` lists all that match.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { TestServer } from '@/e2e/support/server';
import { TOOL_SETS } from '@/mcp/set-names';
import { chitExport } from '@/e2e/support/chit-export';
import { seededSandbox } from './support/ledgers';
import { SIZES, type Size } from './support/plan';
import { QUERIES, ROUTES, toolCalls } from './support/reads';
import { median, report } from './support/report';
import { time, timeCommand } from './support/timing';

const REPEATS = 5;
const WORST = 10;
/** Below this, growth is noise. */
const NOTICEABLE_MS = 10;
/** What Codex shows of a tool's answer. */
const MOST_KILOBYTES = 40;

/** Each gives its answer as it was sent. */
type Reads = Map<string, () => Promise<string>>;

const chosen = process.env.CALLS;
const endings: (() => unknown)[] = [];

const nameOf = (call: string, input: unknown): string =>
  [call, ...Object.values(input ?? {}).map(String)].join(' ');

/** With a work log of as many entries as there are problems. */
async function readsOn(size: Size): Promise<Reads> {
  const sandbox = await seededSandbox(size);
  const server = new TestServer(sandbox);
  const client = new Client({ name: 'bench', version: '0' });
  endings.push(async () => {
    await client.close();
    await server.stop();
    sandbox.remove();
  });

  await server.start();
  const file = path.join(sandbox.folder, 'fleet.jsonl');
  writeFileSync(file, chitExport(SIZES[size]));
  timeCommand(sandbox, ['import', file, '--yes'], { DLG_KEY: server.key });

  const args = [sandbox.cli, 'mcp', '--tools', TOOL_SETS.join()];
  const { root: cwd, env } = sandbox;
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));

  const { replies } = await server.anyone.problems.get.query({ problemId: 1 });
  return new Map([...overHttp(server), ...overMcp(client, replies.at(-1)?.id ?? 0)]);
}

function overHttp({ url, key }: TestServer): Reads {
  const headers = { 'X-Ledger': '1', Authorization: `Bearer ${key}` };
  const get = (route: string) => async (): Promise<string> => {
    const response = await fetch(`${url}${route}`, { headers });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.text();
  };

  const reads: Reads = new Map(ROUTES.map((route) => [`GET ${route}`, get(`/api/${route}`)]));
  for (const [group, queries] of Object.entries(QUERIES)) {
    for (const [name, inputs] of Object.entries<unknown[]>(queries)) {
      for (const input of inputs) {
        const search = input ? `?input=${encodeURIComponent(JSON.stringify(input))}` : '';
        reads.set(nameOf(`${group}.${name}`, input), get(`/trpc/${group}.${name}${search}`));
      }
    }
  }
  return reads;
}

function overMcp(client: Client, replyId: number): Reads {
  const reads: Reads = new Map();
  for (const [name, inputs] of Object.entries(toolCalls(replyId))) {
    for (const input of inputs) {
      reads.set(nameOf(`MCP ${name}`, input), async () => {
        const { content, isError } = await client.callTool({ name, arguments: { ...input } });
        if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
        return JSON.stringify(content);
      });
    }
  }
  return reads;
}

type Figures = Record<'ms' | 'growth' | 'kilobytes', number> & { name: string };

/** The two ledgers take turns, so that a busy moment weighs on both. */
async function measure(name: string, ...both: (() => Promise<string>)[]): Promise<Figures> {
  const sizes = [];
  for (const read of both) sizes.push(Buffer.byteLength(await read()));

  const times = both.map((): number[] => []);
  for (let repeat = 0; repeat < REPEATS; repeat += 1) {
    for (const [index, read] of both.entries()) times[index]?.push(await time(read));
  }
  const [small = NaN, ms = NaN] = times.map(median);
  return { name, ms, growth: ms / small, kilobytes: Math.max(...sizes) / 1000 };
}

function reportWorst(
  heading: string,
  all: Figures[],
  [figure, unit]: [Exclude<keyof Figures, 'name'>, string],
  { count = WORST, atMost }: { count?: number; atMost?: number } = {},
): void {
  console.log(heading);
  for (const each of all
    .toSorted((a, b) => b[figure] - a[figure])
    .slice(0, chosen ? undefined : count))
    report(`  ${each.name}`, each[figure], unit, atMost);
}

try {
  const [small, large] = [await readsOn('small'), await readsOn('large')];
  const all: Figures[] = [];
  for (const [name, read] of large) {
    const onSmall = small.get(name);
    if (onSmall && new RegExp(chosen ?? '').test(name))
      all.push(await measure(name, onSmall, read));
  }

  const noticeable = all.filter(({ ms }) => ms > NOTICEABLE_MS);
  const ofTools = all.filter(({ name }) => name.startsWith('MCP'));
  report(`The median of ${all.length} reads`, median(all.map(({ ms }) => ms)), 'ms');
  reportWorst('The slowest, at 10,000 problems', all, ['ms', 'ms']);
  reportWorst('The worst growth from 1,000', noticeable, ['growth', '×']);
  reportWorst('The longest answers to an agent', ofTools, ['kilobytes', 'kB'], {
    count: 3,
    atMost: MOST_KILOBYTES,
  });
} finally {
  for (const end of endings) await end();
}
