import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '@/server/testing/folders';
import { REAL_CLIS, type RealCli } from './environment';
import { setUp } from './plugin-setting';

const OPTIONS: Record<RealCli, string[]> = {
  claude: ['--permission-mode', 'acceptEdits'],
  codex: ['--no-daemon'],
  gemini: ['--approval-mode', 'auto_edit'],
};

const READY: Record<RealCli, string> = {
  claude: 'accept edits on',
  codex: '',
  gemini: 'Type your message',
};

/** The command, and what the screen says once it is done. */
const COMPACTION: Record<RealCli, [string, string]> = {
  claude: ['/compact', 'Compacted'],
  codex: ['/compact', 'ontext compacted'],
  gemini: ['/compress', 'history compressed'],
};

test.for(REAL_CLIS)('%s is told on a read and an edit, once, and after compaction', async (cli) => {
  const { standIn, root, dlg, hooks, openSession } = await setUp(cli);
  writeFiles(root, { 'src/pool.js': '// A slot is held.\n'.repeat(300) });
  await dlg('record', 'READ-MARK: src/pool.js never frees a slot');
  await dlg('record', 'EDIT-MARK: no new timers');
  await dlg('governs', 'd-2', '--add', 'src/timer*');
  await dlg('agent', 'install', cli, '--yes');

  const read = { do: 'read' as const, path: path.join(root, 'src/pool.js') };
  const write = { do: 'write' as const, path: path.join(root, 'src/timer.js'), content: 'x\n' };
  const timesInLastTurn = (mark: string) =>
    Math.max(...standIn.requests.map(({ body }) => body.split(mark).length - 1));

  const session = openSession(...OPTIONS[cli]);
  if (cli === 'codex') {
    await session.answer('Hooks need review', '\x1b[B', '\r');
    await expect.poll(hooks, { timeout: 30_000 }).toMatchObject({ status: 'ok' });
  }
  standIn.setRules([{ actions: [read, read, write], answer: 'First done.' }]);
  await session.answer(READY[cli], 'Look at the pool.', '\r');
  await session.shows('First done.');
  expect([timesInLastTurn('READ-MARK'), timesInLastTurn('EDIT-MARK')]).toEqual([1, 1]);

  const [command, compacted] = COMPACTION[cli];
  standIn.setRules([{ answer: 'A summary.' }]);
  await session.answer('', command, '\r');
  await session.shows(compacted);

  standIn.requests.length = 0;
  standIn.setRules([{ actions: [read, read, read, read], answer: 'Second done.' }]);
  await session.answer('', 'Look again.', '\r');
  await session.shows('Second done.');
  expect(standIn.requests[0].body).not.toContain('READ-MARK');
  expect(timesInLastTurn('READ-MARK')).toBe(1);
});
