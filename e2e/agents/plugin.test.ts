import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { PLAN_OBJECTIONS, REVISED_PLAN, SAMPLE_PLAN } from '@/server/testing/samples';
import { REAL_CLIS, type RealCli } from './environment';
import { setUp, wasTold } from './plugin-setting';
import type { ModelRule } from './stand-in/script';

const SKILL: Record<RealCli, string> = {
  claude: 'dlg:decision-ledger',
  codex: 'dlg:decision-ledger',
  gemini: '<name>decision-ledger</name>',
};

const asAnswer = (plan: string) => `<proposed_plan>\n${plan}\n</proposed_plan>`;

/** The model plans, is sent back, revises, and builds once the user has approved. */
function planning(cli: RealCli): ModelRule[] {
  if (cli === 'codex')
    return [
      { when: 'Implement the plan.', answer: 'Building it now.' },
      { when: 'Objection from', answer: asAnswer(REVISED_PLAN) },
      { answer: asAnswer(SAMPLE_PLAN) },
    ];

  const actions = [SAMPLE_PLAN, REVISED_PLAN].map((text) => ({ do: 'plan' as const, text }));
  return [{ actions, answer: 'Building it now.' }];
}

type Setting = Awaited<ReturnType<typeof setUp>>;

const planAndApprove: Record<RealCli, (setting: Setting) => Promise<void>> = {
  async claude({ openSession, ada }) {
    const session = openSession('--permission-mode', 'plan', 'Plan the mails.');
    // Its dialog is open while the hook runs.
    await expect.poll(() => ada.prompts(), { timeout: 60_000 }).toHaveLength(2);
    await session.answer('outbox row', '\r');
    await session.shows('Building it now.');
  },
  async codex({ openSession, hooks }) {
    const session = openSession('--no-daemon');
    await session.answer('Hooks need review', '\x1b[B', '\r');
    await expect.poll(hooks, { timeout: 30_000 }).toMatchObject({ status: 'ok' });
    await session.answer('', '/plan Plan the mails.', '\r');
    await session.answer('Implement this plan?', '\r');
    await session.shows('Building it now.');
  },
  async gemini({ openSession }) {
    const session = openSession('--approval-mode', 'plan', '-i', 'Plan the mails.');
    await session.answer('Ready to start implementation?', '\r');
    await session.shows('Building it now.');
  },
};

const WITH_MCP: Record<RealCli, string[]> = {
  claude: ['-p', '--allowedTools', 'mcp__plugin_dlg_dlg'],
  codex: ['exec', '-'],
  gemini: ['--approval-mode', 'yolo'],
};

describe.each(REAL_CLIS)('%s', (cli) => {
  test('takes the plugin twice and gives it up twice, and keeps its other settings', async () => {
    const { env, settingsFile, dlg, hooks } = await setUp(cli);
    const before = readFileSync(settingsFile, 'utf8');
    expect((await hooks()).detail).toMatch(/^none/);

    await expect(dlg('agent', 'install', cli)).rejects.toThrow('no terminal');
    expect(readFileSync(settingsFile, 'utf8')).toBe(before);

    await dlg('agent', 'install', cli, '--yes');
    expect(await dlg('agent', 'install', cli, '--yes')).toContain('set-limit keyless-runs 100');
    expect((await hooks()).detail).toBe(
      cli === 'codex' ? 'not live. Codex skips them until you trust them.' : 'live',
    );

    expect(await dlg('agent', 'uninstall', cli, '--yes')).toContain('Removed.');
    expect(await dlg('agent', 'uninstall', cli, '--yes')).toContain('is not installed');
    expect(existsSync(path.join(env.HOME, 'dlg', 'plugins', cli))).toBe(false);

    const after = readFileSync(settingsFile, 'utf8');
    if (cli === 'codex') expect(after.trim()).toBe(before.trim());
    else expect(JSON.parse(after)).toMatchObject(JSON.parse(before));
    expect(after).not.toContain('decision-ledger');
  });

  test('has a plan sent back by the hook, and let through once it is revised', async () => {
    const setting = await setUp(cli);
    const { standIn, dlg, ada } = setting;
    await dlg('agent', 'install', cli, '--yes');
    standIn.setRules(planning(cli));

    await planAndApprove[cli](setting);

    expect(wasTold(standIn, 'Objection from')).toBe(true);
    const types = (await dlg('export')).match(/(?<="type":")plan\.\w+/g);
    expect(types).toEqual(['plan.sentBack', 'plan.approvalReported']);
    expect(ada.prompts()).toHaveLength(2);
  });

  test('gets the skill, and challenges a plan by MCP', async () => {
    const { standIn, run, dlg } = await setUp(cli);
    await dlg('agent', 'install', cli, '--yes');
    const server = cli === 'claude' ? 'plugin_dlg_dlg' : 'dlg';
    const call = { do: 'mcp' as const, server, tool: 'dlg_challenge', args: { plan: SAMPLE_PLAN } };
    standIn.setRules([{ actions: [call], answer: 'Challenged.' }]);

    await run(cli, WITH_MCP[cli], { input: 'Challenge it.' });

    expect(wasTold(standIn, SKILL[cli])).toBe(true);
    expect(wasTold(standIn, 'reviewedBy')).toBe(true);
  });

  test('as a reviewer, has none of the plugin’s tools', async () => {
    const { standIn, root, dlg } = await setUp(cli);
    await dlg('agent', 'install', cli, '--yes');
    await dlg('config', 'set-runner', 'ada', cli, '--yes');
    standIn.setRules([{ answer: PLAN_OBJECTIONS }]);
    writeFileSync(path.join(root, 'PLAN.md'), SAMPLE_PLAN);

    const report = JSON.parse(await dlg('challenge', 'PLAN.md', '--json'));

    expect(report.reviewedBy).toEqual(['ada']);
    expect(wasTold(standIn, 'dlg_challenge')).toBe(false);
  });
});
