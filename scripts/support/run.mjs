import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { inRoot, root } from './paths.mjs';
import { ScriptError } from './script.mjs';

/**
 * Runs a program to its end, and throws if it fails.
 * With `quiet`, its output is shown only on failure.
 */
export function run([program, ...args], { name, fix, env = {}, quiet = false }) {
  const result = spawnSync(program, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (result.status === 0) return;

  const output = [result.stdout, result.stderr, result.error?.message].filter(Boolean).join('\n');
  if (output) console.error(output);
  throw new ScriptError(`${name} failed.`, fix ?? 'Its output above gives the cause.');
}

/** Runs command lines at once, by name. When all have ended, shows the output of those that failed. */
export async function runSideBySide(commandLines) {
  console.log(`${Object.keys(commandLines).join(', ')}…`);
  const failed = [];

  await Promise.all(
    Object.entries(commandLines).map(([name, [program, ...args]]) =>
      promisify(execFile)(program, args, { cwd: root, maxBuffer: Infinity }).catch((error) => {
        console.error(`${error.stdout}${error.stderr}` || error.message);
        failed.push(name);
      }),
    ),
  );
  if (failed.length === 0) return;
  throw new ScriptError(`${failed.join(' and ')} failed.`, 'The output above gives the cause.');
}

/** The command line of an installed package's program. Needs no shell, PATH or `.cmd` shim. */
export function tool(packageName, program = packageName) {
  const { bin } = JSON.parse(readFileSync(inRoot('node_modules', packageName, 'package.json')));
  const script = typeof bin === 'string' ? bin : bin[program];
  return [process.execPath, inRoot('node_modules', packageName, script)];
}

/** The command line of the npm that started this script. */
export function npm() {
  const script = process.env.npm_execpath;
  return script?.endsWith('npm-cli.js') ? [process.execPath, script] : ['npm'];
}
