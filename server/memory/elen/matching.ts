import type { z } from 'zod';
import { contestedUids } from '@/server/problems/contested';
import type { Rows } from '@/server/store/rows';
import { idOfRecord } from '../find';
import { statementOf, surveyRecords, wordingOf, type SurveyedRecord } from '../survey';
import { countFound, tokensOf } from '../tokens';
import type { elenInputs } from './inputs';
import { elenRecordOf, elenStatusOf, type ElenRecord } from './records';

const DEFAULT_LIMIT = 5;
const POINTER_CHARACTERS = 120;

type Search = z.infer<typeof elenInputs.search>;

type Pointer = Pick<ElenRecord, 'id' | 'text' | 'domain' | 'validated' | 'status' | 'in_conflict'>;

export async function suggest(db: Rows, search: Search): Promise<Pointer[]> {
  const contested = await contestedUids(db);
  return bestMatches(await surveyRecords(db), search).map((record) => ({
    id: idOfRecord(record),
    text: statementOf(record)
      .slice(0, POINTER_CHARACTERS)
      .replace(/[\ud800-\udbff]$/, ''),
    domain: record.domain,
    validated: record.validated,
    status: elenStatusOf(record),
    ...(contested.has(record.uid) && { in_conflict: true }),
  }));
}

export async function searchPrecedents(db: Rows, search: Search): Promise<ElenRecord[]> {
  const validated = (await surveyRecords(db)).filter((record) => record.validated);
  const found: ElenRecord[] = [];

  for (const { uid } of bestMatches(validated, search)) {
    found.push(
      await elenRecordOf(db, await db.decisionRecord.findUniqueOrThrow({ where: { uid } })),
    );
  }
  return found;
}

/** By how many distinct tokens of the query each has. The sort is stable, so ties go to the newer. */
function bestMatches(
  oldestFirst: SurveyedRecord[],
  { query, limit = DEFAULT_LIMIT }: Search,
): SurveyedRecord[] {
  const wanted = [...tokensOf(query)];

  return oldestFirst
    .toReversed()
    .map((record) => ({ record, score: countFound(wanted, wordingOf(record)) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ record }) => record);
}
