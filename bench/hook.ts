import path from 'node:path';
import { Sandbox } from '@/e2e/support/sandbox';
import { TestServer } from '@/e2e/support/server';
import { words } from './support/prose';
import { median, report } from './support/report';
import { timeCommand, timeNode } from './support/timing';

const DECISIONS = 10_000;
const FILES = 5000;
const RUNS = 21;

const fileOf = (index: number): string => `src/part-${index % 50}/file-${index % FILES}.ts`;
const many = (count: number, entry: (index: number) => [string, string]): Record<string, string> =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));

const sandbox = new Sandbox();
const server = new TestServer(sandbox);
let sessions = 0;

function timeHook(file: string, session = 'one'): number {
  const input = JSON.stringify({
    session_id: session,
    cwd: sandbox.root,
    hook_event_name: 'PostToolUse',
    tool_name: 'Read',
    tool_input: { file_path: path.resolve(sandbox.root, file) },
  });
  return timeNode(sandbox, [sandbox.cli, 'hook', 'claude'], {}, input);
}

/** Each run beside one of Node alone, so that a busy machine slows both. */
function compare(name: string, run: () => number, atMost?: number): void {
  const pairs = Array.from({ length: RUNS }, () => [timeNode(sandbox, ['-e', '0']), run()]);
  const [node = 0, own = 0] = [0, 1].map((side) => median(pairs.map((pair) => pair[side] ?? 0)));
  report(`${name}, ${Math.round(own)} ms`, own / node, '× node', atMost);
}

try {
  sandbox.commit({
    ...many(FILES, (index) => [fileOf(index), `// ${words(20)}\n`]),
    'src/free.ts': '// No decision governs this.\n',
    '.gitignore': 'docs\n',
  });
  sandbox.write(
    many(DECISIONS, (index) => [
      `docs/adr/${index}-decision.md`,
      `# ${words(6)}\n\n## Status\n\nAccepted\n\n## Decision\n\n${words(40)} in ${fileOf(index)}.\n`,
    ]),
  );
  await server.start();
  await server.person.adr.import.mutate({ path: path.join(sandbox.root, 'docs/adr') });
  const { total } = await server.anyone.code.why.query({ place: 'src' });
  if (total !== DECISIONS) throw new Error(`Only ${total} decisions govern code.`);
  await server.stop();

  sandbox.git('mv', fileOf(7), 'src/renamed.ts');
  sandbox.commit({});
  const linked = path.join(sandbox.folder, 'linked');
  sandbox.git('worktree', 'add', linked);
  sandbox.write({ 'src/new.ts': '// Git does not know this.\n' });
  report('The first hook after a commit', timeHook('src/free.ts'), 'ms');

  compare('Nothing governs the file', () => timeHook('src/free.ts'), 2.5);
  compare('All has been told', () => timeHook('src/renamed.ts'), 2.5);
  compare('In a linked worktree', () => timeHook(path.join(linked, 'src/free.ts')), 2.5);
  compare('A file that git does not track', () => timeHook('src/new.ts'), 2.5);
  compare('Two decisions to tell', () => timeHook(fileOf(1), String((sessions += 1))));
  compare('dlg why FILE', () => timeCommand(sandbox, ['why', fileOf(1)]));
  report('dlg why on a folder with all of them', timeCommand(sandbox, ['why', 'src']), 'ms');
} finally {
  await server.stop();
  sandbox.remove();
}
