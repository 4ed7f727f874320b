import fs from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import { isSecret } from '@/server/checkpoints/file-kinds';
import { readEntry } from '@/server/checkpoints/tree/read-entry';
import { namesIn } from '@/server/checkpoints/tree/look';
import type { FinishedRun } from './types';

const SECRET_NAME = /key|token|secret|pass|pwd|credential|auth|private|salt/i;
const WITH_PASSWORD = /^\w+:\/\/[^/@]*:[^/@]+@/;
/** A shorter value would be found in other words too. */
const SHORTEST = 6;

export function runWithoutSecrets(run: FinishedRun, workdir: string): FinishedRun {
  const mask = maskFor(workdir);
  const { answer, messages, denials, failure } = run;
  return {
    ...run,
    answer: mask(answer),
    messages: messages.map(mask),
    denials: denials.map(mask),
    failure: failure && { ...failure, message: mask(failure.message) },
  };
}

/** For what an agent or a check printed: the secrets that the folder's `.env` and the like hold become their names. */
export function maskFor(workdir: string): (text: string) => string {
  const secrets = namesIn(workdir)
    .filter(isSecret)
    .map((name) => path.join(workdir, name))
    .filter((file) => fs.existsSync(file))
    .flatMap((file) =>
      Object.entries(
        parseEnv(readEntry(fs.realpathSync(file)).content?.toString() ?? '') as Record<
          string,
          string
        >,
      ),
    )
    .filter(
      ([name, value]) =>
        value.length >= SHORTEST && (SECRET_NAME.test(name) || WITH_PASSWORD.test(value)),
    )
    .sort(([, a], [, b]) => b.length - a.length);

  return (text) =>
    secrets.reduce((masked, [name, value]) => masked.replaceAll(value, () => `[${name}]`), text);
}
