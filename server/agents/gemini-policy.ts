import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { LedgerError, messageOf } from '@/server/errors';
import { withTempFolder } from '@/server/temp-folder';
import { READ_ONLY_POLICY } from './tools/gemini';

// No approval mode of Gemini CLI is read-only: the model can enter plan mode and leave it again,
// which a headless run answers with full access. Only a policy holds.
const POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
toolName = ["read_file", "list_directory", "glob", "grep_search"]
decision = "allow"
priority = 950
`;

const PLACEHOLDER = new RegExp(`(?<=^|^--policy=)${READ_ONLY_POLICY}$`);

/** Calls `run` with the placeholder replaced by a policy file, which lasts as long as the call. */
export async function withPolicyFile<Result>(
  argv: readonly string[],
  run: (argv: readonly string[]) => Promise<Result>,
): Promise<Result> {
  if (!argv.some((word) => PLACEHOLDER.test(word))) return run(argv);

  let isWritten = false;
  try {
    return await withTempFolder('policy', async (folder) => {
      const file = await writePolicy(folder);
      isWritten = true;
      return run(argv.map((word) => word.replace(PLACEHOLDER, () => file)));
    });
  } catch (error) {
    if (isWritten) throw error;
    throw new LedgerError(
      'storage_failed',
      `Gemini CLI could not be given its read-only policy: ${messageOf(error)}.`,
      'Set TMPDIR to a writable folder with free space, and try again.',
      { cause: error },
    );
  }
}

/** Gemini CLI runs unrestricted when it cannot read the policy, so every doubt stops the run. */
async function writePolicy(folder: string): Promise<string> {
  const file = path.resolve(folder, 'read-only.toml');
  if (file.includes(',')) throw new Error(`it would split the path ${file} at its comma`);

  await writeFile(file, POLICY);
  if ((await readFile(file, 'utf8')) !== POLICY) throw new Error(`${file} was not written whole`);
  return file;
}
