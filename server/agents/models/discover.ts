import { ZodError } from 'zod';
import { modelKey } from '@/server/config/schema';
import { messageOf } from '@/server/errors';
import { askProgram, type Question } from './ask-program';
import type { ModelChoice } from './choice';

type Reader = (stdout: string) => ModelChoice[];

export interface Discovery {
  /** After an error, the last list that could be read. */
  models: ModelChoice[];
  error: string | null;
}

const CACHE_MS = 5 * 60 * 1000;

// It holds promises, so callers that arrive together share one process. Failures are kept too:
// otherwise a CLI that hangs would cost every page its whole time limit.
const cache = new Map<string, { expiresAt: number; discovery: Promise<Discovery> }>();

export function discover(question: Question, read: Reader, refresh: boolean): Promise<Discovery> {
  const key = JSON.stringify([question.cwd, question.argv]);
  const cached = cache.get(key);
  if (cached && !refresh && cached.expiresAt > Date.now()) return cached.discovery;

  const discovery = askForModels(question, read).then(async (found) =>
    found.error && cached ? { ...found, models: (await cached.discovery).models } : found,
  );
  cache.set(key, { expiresAt: Date.now() + CACHE_MS, discovery });
  return discovery;
}

async function askForModels(question: Question, read: Reader): Promise<Discovery> {
  const { stdout, failure } = await askProgram(question);
  if (failure) return failed(failure);

  try {
    const models = read(stdout).filter(({ key }) => modelKey.safeParse(key).success);
    return models.length > 0 ? { models, error: null } : failed(`${question.argv[0]} named none.`);
  } catch (error) {
    const unknownFormat = error instanceof ZodError || error instanceof SyntaxError;
    return failed(unknownFormat ? `${question.argv[0]} used an unknown format.` : messageOf(error));
  }
}

function failed(cause: string): Discovery {
  return { models: [], error: `The models could not be listed: ${cause}` };
}
