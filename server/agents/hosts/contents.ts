import { quote } from 'shlex';
import skill from '@/skills/decision-ledger/SKILL.md?raw';
import { MARKETPLACE, PLUGIN } from './host';

/** Its version is not the product's: Codex asks for trust again after any change to a plugin. */
export const MANIFEST = {
  name: PLUGIN,
  version: '1.0.0',
  description: 'Has your plans challenged, and tells your agent which decisions govern its code.',
};

/** A hook may wait for the person, over a weekend too. */
const PLAN_HOOK_SECONDS = 4 * 24 * 60 * 60;
/** The first may have to upgrade the ledger, or read a long history. */
const CODE_HOOK_SECONDS = 60;

export function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Each event, with the tools or the sources that it is about, or null. */
type Matchers = Record<string, string | null>;

/** `perSecond` is what the CLI counts its timeouts in. */
export function hooksFile(
  agent: string,
  launcher: string,
  { plans, code }: Record<'plans' | 'code', Matchers>,
  perSecond = 1,
): string {
  // With `dlg` gone the shell exits with 127, which Gemini CLI takes for a refusal.
  const command = `${quote(launcher)} hook ${agent} || true`;
  const hooks: Record<string, object[]> = {};
  const add = (matchers: Matchers, seconds: number): void => {
    const handler = { type: 'command', command, timeout: seconds * perSecond };
    for (const [event, matcher] of Object.entries(matchers))
      (hooks[event] ??= []).push({ ...(matcher && { matcher }), hooks: [handler] });
  };

  add(plans, PLAN_HOOK_SECONDS);
  add(code, CODE_HOOK_SECONDS);
  return asJson({ hooks });
}

export function mcpServers(launcher: string, settings: object = {}): { mcpServers: object } {
  const server = { command: launcher, args: ['mcp', '--not-in-runs'], ...settings };
  return { mcpServers: { [PLUGIN]: server } };
}

export function skillFile(launcher: string): string {
  return `${skill}\nIf \`dlg\` is not on the PATH, run it as \`${quote(launcher)}\`.\n`;
}

/** Claude Code and Codex both take a plugin from a folder that lists it, and read the same layout. */
export function asMarketplace(files: Record<string, string>): Record<string, string> {
  const listing = {
    name: MARKETPLACE,
    owner: { name: 'Decision Ledger' },
    plugins: [{ name: PLUGIN, source: './plugin' }],
  };
  return {
    '.claude-plugin/marketplace.json': asJson(listing),
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`plugin/${file}`, text])),
  };
}
