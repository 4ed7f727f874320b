import { BUILT_POOL, POOL } from '@/server/testing/governed';
import { PROMPT_MARKS, sampleAnalysis } from '@/server/testing/samples';
import { setUpCli } from './support/cli';
import { expect, test } from './support/product-test';
import { hasTerminal, inTerminal } from './support/terminal';

const RULING = 'A slot is never force-released.';
const EVICTING = `${BUILT_POOL}\nexport const evict = (lease) => setTimeout(lease.drop, 30_000);\n`;

const analysis = (title, topic, primary) =>
  sampleAnalysis({
    solution: { title, description: `${title}.`, evidence: [] },
    alternatives: [],
    points: [{ key: 'K1', topic, primary, status: 'open', evidence: [] }],
  });

/** #1 has been ruled on, approved and built. The stand-ins object only if they are told the ruling. */
async function withRuling(sandbox) {
  const cli = await setUpCli(sandbox);
  sandbox.commit({ 'src/pool.js': POOL });
  cli.configure({ secondary_names: ['second'] });
  cli.primary.setRules([
    { when: PROMPT_MARKS.implement, writeFiles: { 'src/pool.js': BUILT_POOL }, answer: 'Done.' },
    { answer: analysis('Warn of a held slot', 'Taking it back', 'Perhaps later.') },
  ]);
  await cli.anyone('new', 'What about a slot that is never given back?');
  await cli.anyone('analyse', '1');
  await cli.person('rule', '1', 'K1', RULING);
  await cli.person('select', '1', '--why', 'Its holder may still be writing');
  await cli.person('approve', '1');
  await cli.person('implement', '1');
  sandbox.commit({});

  cli.primary.setRules([
    { when: RULING, answer: analysis('Evict after 30 s', 'Goes against #1', 'Hangs cost more.') },
    { answer: analysis('Evict after 30 s', 'The limit', 'Thirty seconds.') },
  ]);
  cli.second.setRules([
    { when: RULING, answer: '[K1] AGREE: it works.\nNEW (blocker): Goes against #1: it evicts.' },
    { answer: '[K1] AGREE: it works.' },
  ]);
  const statusOf = async (id) => (await cli.json('records', id)).status;
  return { ...cli, statusOf };
}

test('a later problem that shares only a file with a ruling is told of it, and can supersede it', async ({
  sandbox,
}) => {
  const cli = await withRuling(sandbox);

  const opened = await sandbox.dlg('new', 'Checkout hangs', '--context', 'See src/pool.js');
  expect(opened.stderr).toMatch(/Related decisions:\s+#1/);

  await cli.anyone('analyse', '2');
  await cli.anyone('run', '2', 'second');
  expect(await cli.anyone('show', '2')).toMatch(/N1.*Goes against #1[^]*K1.*Goes against #1/);
  const { board } = await cli.json('show', '2');
  expect(board.find(({ key }) => key === 'K1').history.at(-1)).toMatchObject({ kind: 'stance' });

  await cli.person('select', '2', '--why', 'Hangs cost more');
  const { stderr } = await sandbox.dlgWith({ env: { DLG_KEY: cli.key } }, 'approve', '2');
  expect(stderr).toMatch(/may go against #1, "Warn of a held slot"[^]*add --supersede p-1/);
  expect(await cli.statusOf('1')).toBe('active');

  await cli.person('select', '2', '--why', 'Hangs cost more than #1 saves');
  await cli.person('approve', '2', '--supersede', '1');
  expect([await cli.statusOf('1'), await cli.statusOf('2')]).toEqual(['superseded', 'active']);
  expect(await cli.json('verify')).toMatchObject({ ok: true });
});

test('a diff is checked against past rulings, and a terminal asks whether to supersede', async ({
  sandbox,
  skip,
}) => {
  const cli = await withRuling(sandbox);
  sandbox.write({ 'src/pool.js': EVICTING });

  const gate = await sandbox.dlg('challenge', '--diff', '--fail-on', 'blocker');
  expect(gate).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('Goes against #1') });

  skip(!hasTerminal, "The rest needs util-linux's script, for a pseudo-terminal.");
  await cli.person('select', '2', '--why', 'Hangs cost more');
  const terminal = inTerminal(sandbox, ['approve', '2']);
  await terminal.type('Approve this brief', 'y');
  await terminal.type('Supersede #1?', 'y');
  expect((await terminal.ended()).exitCode).toBe(0);
  expect(await cli.statusOf('1')).toBe('superseded');
});
