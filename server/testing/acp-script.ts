import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const AGENT = fileURLToPath(new URL('./acp-agent.mjs', import.meta.url));

export interface AcpScript {
  version?: number;
  steps?: object[];
  result?: object;
  error?: object;
  /** Steps that it takes when it has ended its turn. */
  afterwards?: object[];
}

interface Logged {
  prompt?: string;
  cwd?: string;
  args?: string[];
  answer?: string;
}

/** The command that starts `acp-agent.mjs` on a script, and what it has been told so far. */
export function acpAgent(
  folder: string,
  script: AcpScript,
): { argv: string[]; log: () => Logged[] } {
  const file = path.join(folder, 'acp-script.json');
  writeFileSync(file, JSON.stringify(script));

  function log(): Logged[] {
    const text = existsSync(`${file}.log`) ? readFileSync(`${file}.log`, 'utf8') : '';
    return text
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Logged);
  }
  return { argv: [process.execPath, AGENT, file], log };
}
