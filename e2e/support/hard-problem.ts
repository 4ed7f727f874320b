import path from 'node:path';
import { HARD_PRIMARY, HARD_REVIEWERS } from '@/server/testing/hard-problem';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { setUpCli } from './cli';
import type { Sandbox } from './sandbox';

/** A ledger whose scripted primary and two runners play the hard problem. */
export async function setUpHardProblem(sandbox: Sandbox) {
  const cli = await setUpCli(sandbox);
  const ada = scriptedAgent(path.join(sandbox.folder, 'ada'), 'plain', HARD_REVIEWERS.ada);
  const bob = scriptedAgent(path.join(sandbox.folder, 'bob'), 'plain', HARD_REVIEWERS.bob);

  cli.primary.setRules(HARD_PRIMARY);
  cli.configure({
    secondary_names: ['ada', 'bob'],
    secondary_commands: { ada: ada.command, bob: bob.command },
    runner_confirmed: [ada.command, bob.command],
  });
  const runs = () => [cli.primary, ada, bob].flatMap((agent) => agent.prompts()).length;
  return { ...cli, ada, bob, runs };
}
