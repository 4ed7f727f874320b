import path from 'node:path';
import { anchored } from '@/server/agents/find-program';
import { descriptorOf } from '@/server/agents/tools';
import type { Agent } from '@/server/agents/types';
import { workdirIn, type Copy } from './layout';
import { Relocation } from './relocation';

/** The same agent, at work in the private copy, with the copy's tools first on its paths. */
export function inCopy(agent: Agent, copy: Copy): Agent {
  return placedIn(copy, agent, new Relocation(copy.top, copy.tree).environment());
}

/** A reader's copy has nothing installed, so its programs stay the original's. */
export function readerInCopy(agent: Agent, copy: Copy): Agent {
  return placedIn(copy, { ...agent, argv: anchored(agent.argv, agent.workdir) });
}

function placedIn(copy: Copy, agent: Agent, searchPaths?: Agent['env']): Agent {
  const env = {
    ...agent.env,
    ...searchPaths,
    // A project without git must not be taken for a part of some repository above its copy.
    GIT_CEILING_DIRECTORIES: path.dirname(copy.tree),
  };
  return { ...agent, workdir: workdirIn(copy), env, copy };
}

/** An implementer also keeps the project's settings, as far as the person trusts the original. */
export async function implementerInCopy(
  agent: Agent,
  copy: Copy,
  projectRoot: string,
): Promise<Agent> {
  const moved = inCopy(agent, copy);
  const carried = await descriptorOf(agent.tool)?.trustInCopy?.(agent.argv, {
    originals: [copy.of, copy.top, projectRoot],
    copies: [moved.workdir, copy.tree],
  });
  return { ...moved, ...carried, env: { ...moved.env, ...carried?.env } };
}
