import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readIfPresent } from './support/files.mjs';
import { inRoot } from './support/paths.mjs';
import { npm, run } from './support/run.mjs';
import { step } from './support/step.mjs';

/** The versions that the adapters are tested against. */
const PINNED = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.3',
  'opencode-ai': '1.19.5',
};

const folder = inRoot('.cache', 'agent-clis');
const stampFile = path.join(folder, 'installed.json');
const manifest = JSON.stringify({ private: true, dependencies: PINNED }, null, 2);

export function installAgentClis() {
  return step({
    name: 'agent-clis',
    title: 'Installing Codex, Claude Code, Gemini CLI and opencode for the tests (about 1 GB)',
    isDone: () =>
      readIfPresent(stampFile) === manifest && existsSync(path.join(folder, 'node_modules')),
    work: install,
  });
}

function install() {
  const options = {
    name: 'Installing the agent CLIs',
    fix: 'Check the connection to your npm registry.',
    quiet: true,
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'package.json'), manifest);
  run(
    [...npm(), 'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'],
    options,
  );

  // The only install scripts that are needed: until they have run, both programs are stubs.
  for (const script of ['@anthropic-ai/claude-code/install.cjs', 'opencode-ai/postinstall.mjs'])
    run([process.execPath, path.join(folder, 'node_modules', script)], options);
  writeFileSync(stampFile, manifest);
}
