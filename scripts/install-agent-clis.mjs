import { installPinned } from './support/pinned.mjs';

/** The versions that the adapters are tested against. */
const PINNED = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.3',
  'opencode-ai': '1.19.5',
};

export function installAgentClis() {
  return installPinned({
    name: 'agent-clis',
    title: 'Installing Codex, Claude Code, Gemini CLI and opencode for the tests (about 1 GB)',
    what: 'the agent CLIs',
    versions: PINNED,
    // Until these have run, both programs are stubs.
    scripts: ['@anthropic-ai/claude-code/install.cjs', 'opencode-ai/postinstall.mjs'],
  });
}
