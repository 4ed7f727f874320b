import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { mintKey } from '@/server/config/keys';
import { projectAt } from '@/server/config/project';
import * as samples from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { REPLY, scriptMainJob } from './main-job-script';
import type { Sandbox } from './sandbox';

/** What a page takes its reader to have done already. It may give real values for the page's examples. */
type Scene = (sandbox: Sandbox) => Promise<Record<string, string> | void>;

/** The reader sits at a terminal and answers yes. Here a key does that, and `--yes` where a key is not enough. */
const PRELUDE = `
set -e
dlg() {
  case "$*" in config*|restore|redact*) set -- --yes "$@" ;; esac
  node "$DLG" "$@"
}
pbcopy() { cat >/dev/null; }
pbpaste() { cat "$HOME/clipboard"; }
`;

/** Runs lines in one shell in the project, and throws at the first that fails. */
export async function runAsReader(sandbox: Sandbox, ...lines: string[]) {
  const script = [PRELUDE, `DLG=${sandbox.cli}`, `cd ${sandbox.root}`, 'set -x', ...lines];
  const { exitCode, stdout, stderr } = await sandbox.paste(script.join('\n'));
  if (exitCode !== 0) throw new Error(`${stdout.slice(-2000)}\n${stderr.slice(-2000)}`);
  return stdout;
}

const copy = (sandbox: Sandbox, text: string) =>
  writeFileSync(path.join(sandbox.home, 'clipboard'), text);

async function withAgentsInstalled(sandbox: Sandbox) {
  sandbox.commit({ ...samples.SAMPLE_FILES, 'PLAN.md': samples.SAMPLE_PLAN });
  scriptMainJob(sandbox, 'claude');
  scriptedAgent(sandbox.bin, 'codex', [{ answer: REPLY }]);
  writeFileSync(path.join(sandbox.bin, 'npm'), '#!/bin/sh\n', { mode: 0o755 });
}

async function withLedger(sandbox: Sandbox) {
  await withAgentsInstalled(sandbox);
  await runAsReader(sandbox, 'dlg init', 'dlg config use claude', 'dlg config set-runner codex');
  sandbox.env.DLG_KEY = (await mintKey(sandbox.project, { name: 'reader' })).secret;
}

async function withApproval(sandbox: Sandbox) {
  await withLedger(sandbox);
  await runAsReader(sandbox, 'dlg decide "Order emails go out twice" "Use an outbox" --why Safe');
}

async function withWork(sandbox: Sandbox) {
  await withApproval(sandbox);
  await runAsReader(sandbox, 'dlg implement 1');
}

/** Two clones have given one problem different domains. */
async function withConflict(sandbox: Sandbox) {
  await withApproval(sandbox);
  const [origin, other, mine] = ['origin', 'other', 'mine'].map((name) =>
    path.join(sandbox.folder, name),
  );
  for (const remote of [origin, mine]) sandbox.git('init', '--bare', remote);
  sandbox.git('remote', 'add', 'origin', origin);
  sandbox.git('clone', '--config', 'user.email=test@example.com', sandbox.root, other);
  await runAsReader(sandbox, 'dlg sync --yes', `cd ${other}`, 'dlg init');

  const { secret } = await mintKey(projectAt(other, sandbox.env), { name: 'reader' });
  const sync = `dlg sync --yes --remote ${origin}`;
  await runAsReader(sandbox, `cd ${other}`, `DLG_KEY=${secret}`, sync, 'dlg domain 1 mail', sync);
  await runAsReader(sandbox, 'dlg domain 1 orders', 'dlg sync');

  const [{ id }] = JSON.parse(await runAsReader(sandbox, 'dlg conflicts --json'));
  return { '4be1c07a': id, 'git@example.com:me/shop-ledger.git': `${mine} --yes` };
}

export const SCENES: Record<string, Scene> = {
  'README.md': withLedger,
  'docs/agents.md': withAgentsInstalled,

  'docs/configuration.md': withLedger,
  'docs/prove.md': withWork,
  'docs/sync.md': withConflict,
  'docs/your-agent.md': withLedger,

  async 'docs/challenge.md'(sandbox) {
    await withLedger(sandbox);
    sandbox.git('switch', '--create', 'outbox');
    sandbox.commit({ 'src/outbox.js': 'export {};\n' });
    sandbox.write({ 'src/poll.js': 'export {};\n' });
    copy(sandbox, samples.REVISED_PLAN);
  },

  async 'docs/build.md'(sandbox) {
    await withApproval(sandbox);
    const building = (content: string) => ({
      writeFiles: { 'src/outbox.js': content },
      answer: 'Done.',
    });
    scriptedAgent(sandbox.bin, 'claude', [
      { when: 'Make this a setting', ...building('export const POLL_MS = settings.poll;\n') },
      building('export const POLL_MS = 1000;\n'),
    ]);
    scriptedAgent(sandbox.bin, 'codex', [
      { answer: 'NEW (minor): nothing alerts on a stuck row.' },
    ]);
  },

  async 'docs/settle.md'(sandbox) {
    await withLedger(sandbox);
    await runAsReader(sandbox, 'dlg config set-runner second codex');
    copy(sandbox, REPLY);
  },

  async 'docs/why.md'(sandbox) {
    await withWork(sandbox);
    sandbox.commit({
      'docs/adr/0001-carts.md':
        '# 1. Keep carts\n\n## Status\n\nAccepted\n\n## Decision\n\nKeep carts for a week.\n',
    });
  },

  async 'docs/recover.md'(sandbox) {
    await withWork(sandbox);
    sandbox.write({ 'leaked.txt': 'hunter2-hunter2' });
    await runAsReader(sandbox, 'dlg note 1 "The password is hunter2-hunter2"');
  },
};
