import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { LedgerError, messageOf } from '@/server/errors';
import { withTempFolder } from '@/server/temp-folder';
import { NO_PLAN_MODE_POLICY, READ_ONLY_POLICY } from './tools/gemini';

// No approval mode of Gemini CLI is read-only: the model can enter plan mode and leave it again,
// which a headless run answers with full access. Only a policy holds.
const READ_ONLY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
toolName = ["read_file", "list_directory", "glob", "grep_search"]
decision = "allow"
priority = 950
`;

const NO_PLAN_MODE = `[[rule]]
toolName = ["enter_plan_mode", "exit_plan_mode"]
decision = "deny"
priority = 900
`;

const PLACEHOLDER = new RegExp(
  `(?<=^|^--(?:admin-)?policy=)(?:${READ_ONLY_POLICY}|${NO_PLAN_MODE_POLICY})$`,
);

/** Calls `run` with the placeholder replaced by a policy file, which lasts as long as the call. */
export async function withPolicyFile<Result>(
  argv: readonly string[],
  run: (argv: readonly string[]) => Promise<Result>,
): Promise<Result> {
  const named = argv.flatMap((word) => PLACEHOLDER.exec(word) ?? []);
  if (named.length === 0) return run(argv);
  const policy = named.includes(READ_ONLY_POLICY) ? READ_ONLY : NO_PLAN_MODE;

  let isWritten = false;
  try {
    return await withTempFolder('policy', async (folder) => {
      const file = await writePolicy(folder, policy);
      isWritten = true;
      return run(argv.map((word) => word.replace(PLACEHOLDER, () => file)));
    });
  } catch (error) {
    if (isWritten) throw error;
    throw new LedgerError(
      'storage_failed',
      `Gemini CLI could not be given its policy: ${messageOf(error)}.`,
      'Set TMPDIR to a writable folder with free space, and try again.',
      { cause: error },
    );
  }
}

/** Gemini CLI runs unrestricted when it cannot read the policy, so every doubt stops the run. */
async function writePolicy(folder: string, policy: string): Promise<string> {
  const file = path.resolve(folder, 'policy.toml');
  if (file.includes(',')) throw new Error(`it would split the path ${file} at its comma`);

  await writeFile(file, policy);
  if ((await readFile(file, 'utf8')) !== policy) throw new Error(`${file} was not written whole`);
  return file;
}
