import assert from 'node:assert/strict';
import path from 'node:path';
import { layerFileOf } from '@/server/config/layer-file';
import { mintKey } from '@/server/config/keys';
import { Database } from '@/server/store/sqlite/database';
import { PROMPT_MARKS, SAMPLE_FILES, SAMPLE_FINAL, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent, type ScriptRule } from '@/server/testing/scripted-agent';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Sandbox } from './sandbox';

const PRIMARY_RULES: ScriptRule[] = [
  {
    when: PROMPT_MARKS.implement,
    writeFiles: { 'src/outbox.js': 'export {};\n' },
    answer: 'Added the outbox.',
  },
  { when: PROMPT_MARKS.finalise, answer: SAMPLE_FINAL },
  {
    answer: sampleAnalysis({
      questions: [{ question: 'How many orders a minute?', assumption: 'Under 100.' }],
    }),
    usage: { inputTokens: 1200, outputTokens: 300, costUsd: 0.25 },
  },
];

export const REPLY = '[K1] AGREE: an outbox is right.\n[K2] DISAGREE: five seconds is too slow.\n';

/** A ledger with a scripted primary, a runner called `second`, and `chat` by copy and paste. */
export async function setUpCli(sandbox: Sandbox) {
  sandbox.commit(SAMPLE_FILES);
  const primary = scriptedAgent(path.join(sandbox.folder, 'primary'), 'claude', PRIMARY_RULES);
  const second = scriptedAgent(path.join(sandbox.folder, 'second'), 'plain', [{ answer: REPLY }]);

  function configure(changes: object = {}) {
    const file = layerFileOf(sandbox.project, 'project').path;
    const settings = {
      primary_name: 'claude',
      primary_command: primary.command,
      implement_command: primary.command,
      secondary_names: ['second', 'chat'],
      secondary_commands: { second: second.command },
      runner_confirmed: [second.command],
      ...changes,
    };
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(settings));
  }

  async function succeed(options: Parameters<Sandbox['dlgWith']>[0], args: string[]) {
    const { exitCode, stdout, stderr } = await sandbox.dlgWith(options, ...args);
    assert.equal(exitCode, 0, `dlg ${args.join(' ')}\n${stderr}`);
    return stdout;
  }

  configure();
  await succeed({}, ['init']);
  const key = (await mintKey(sandbox.project, { name: 'test' })).secret;

  return {
    primary,
    second,
    key,
    configure,
    /** Each of these expects success, and gives standard output. */
    anyone: (...args: string[]) => succeed({}, args),
    person: (...args: string[]) => succeed({ env: { DLG_KEY: key } }, args),
    piping: (input: string, ...args: string[]) => succeed({ input }, args),
    json: async (...args: string[]) => JSON.parse(await succeed({}, [...args, '--json'])),
  };
}

export function eventsOfType(sandbox: Sandbox, type: string) {
  const db = new Database(sandbox.project.ledgerFile, { fileMustExist: true });
  const events = db.prepare('SELECT * FROM Event WHERE type = ? ORDER BY seq').all(type);
  db.close();
  return events as Record<string, unknown>[];
}

export function tamper(sandbox: Sandbox, sql: string) {
  new Database(sandbox.project.ledgerFile).exec(sql).close();
}
