import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { requireProblem } from '@/server/problems/find';
import type { Field } from './details';
import { DEFAULT_VOCABULARY } from './vocabulary';
import { writeEntry, type Writing, type Written } from './write';

export interface NewLog extends Omit<Writing, 'log' | 'message'> {
  slug: string;
  scope: string;
  /** Each field's values. A field without any takes free text. */
  fields: Record<string, string[]>;
  requireEvidence: Record<string, string[]>;
  problemId?: number;
}

export async function createLog(caller: Caller, input: NewLog): Promise<Written> {
  const { slug, scope, problemId } = input;
  const vocabulary = vocabularyFrom(input);
  const problem = problemId
    ? await caller.store.readRows((db) => requireProblem(db, problemId))
    : undefined;

  return writeEntry(
    caller,
    { ...input, log: slug, message: scope },
    { type: 'create', data: { problem: problem?.uid }, details: { slug, vocabulary } },
  );
}

function vocabularyFrom({ fields, requireEvidence }: NewLog): Field[] {
  const declared = Object.entries(fields).map(([name, values]) => ({ name, values }));
  const required = new Map(Object.entries(requireEvidence));

  const vocabulary = (declared.length > 0 ? declared : DEFAULT_VOCABULARY).map(
    ({ name, values }) => ({
      name,
      values: [...new Set(values)],
      needEvidence: [...new Set(required.get(name))],
    }),
  );

  for (const [name, values] of required) {
    const field = vocabulary.find((each) => each.name === name);
    const unknown = values.find(
      (value) => !field || (field.values.length > 0 && !field.values.includes(value)),
    );
    if (unknown === undefined) continue;

    throw new LedgerError(
      'invalid_input',
      `Evidence is required for ${name}=${unknown}, which the log would not allow.`,
      `Declare it too: --field ${name}=${[...(field?.values ?? []), unknown].join(',')}`,
    );
  }
  return vocabulary;
}
