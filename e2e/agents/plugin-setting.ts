import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { PLAN_AGREEMENT, PLAN_OBJECTIONS } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { BUILT_CLI } from '../support/sandbox';
import { isolatedEnvironment, type RealCli } from './environment';
import { openScreen } from './screen';
import { startStandIn, type StandIn } from './stand-in/server';

const SETTINGS: Record<RealCli, string> = {
  claude: '.claude/settings.json',
  codex: '.codex/config.toml',
  gemini: '.gemini/settings.json',
};

/** A project with a ledger and a reviewer, and a pinned CLI that has been used there. */
export async function setUp(cli: RealCli) {
  const standIn = await startStandIn();
  onTestFinished(() => standIn.close());

  const [folder, root] = [tempFolder(), tempFolder()];
  const env = isolatedEnvironment(cli, folder, standIn.url);
  const settingsFile = path.join(env.HOME, SETTINGS[cli]);
  asUsedBefore[cli](settingsFile, root, env);

  const run = execa({ cwd: root, env, extendEnv: false, input: '', timeout: 200_000 });
  const dlg = async (...args: string[]) => (await run('node', [BUILT_CLI, ...args])).stdout;
  const ada = scriptedAgent(path.join(folder, 'reviewers'), 'ada', [
    { when: 'outbox row', answer: PLAN_AGREEMENT },
    { answer: PLAN_OBJECTIONS },
  ]);
  await run('git', ['init']);
  await dlg('init');
  await dlg('config', 'set-runner', 'ada', ada.command, '--yes');

  async function hooks() {
    const { stdout } = await run({ reject: false })('node', [BUILT_CLI, 'doctor', '--json']);
    return JSON.parse(stdout).findings.find(({ subject }) => /hooks$/i.test(subject));
  }

  const openSession = (...args: string[]) => openScreen([cli, ...args], root, env);

  return { standIn, root, env, settingsFile, run, dlg, ada, hooks, openSession };
}

/** Past its first-time questions, with the project trusted and a setting of the user's own. */
const asUsedBefore: Record<RealCli, (file: string, root: string, env) => void> = {
  claude(file, root, { HOME, ANTHROPIC_API_KEY }) {
    mkdirSync(path.dirname(file));
    writeFileSync(file, JSON.stringify({ cleanupPeriodDays: 77 }));
    const state = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [ANTHROPIC_API_KEY] },
      projects: { [root]: { hasTrustDialogAccepted: true } },
    };
    writeFileSync(path.join(HOME, '.claude.json'), JSON.stringify(state));
  },
  codex(file, root) {
    const settings = readFileSync(file, 'utf8').replace('plugins = false, ', '');
    writeFileSync(file, `${settings}\n[projects."${root}"]\ntrust_level = "trusted"\n`);
  },
  gemini(file, root) {
    const trusted = path.join(path.dirname(file), 'trustedFolders.json');
    writeFileSync(trusted, JSON.stringify({ [root]: 'TRUST_FOLDER' }));
  },
};

export const wasTold = ({ requests }: StandIn, words: string) =>
  requests.some(({ body }) => body.includes(words));
