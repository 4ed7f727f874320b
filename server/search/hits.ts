import type { ProblemStatus } from '@/machines/problem/chart';
import { currentOf } from '@/server/memory/chain';
import { idOfRecord, labelOfRecord } from '@/server/memory/find';
import type { RecordSummary } from '@/server/memory/types';
import { contestedUids } from '@/server/problems/contested';
import type { Problem, SearchDocument } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { shortSummariser } from './short-summary';
import type { DocumentKind } from './documents';
import { marked, snippetOf, type Snippet } from './snippet';
import type { Term } from './terms';
import { plain, type Passage } from './wording';

export interface Found {
  subjectUid: string;
  /** Its documents, best first. */
  rowKeys: number[];
}

export interface Hit {
  /** `p-12` for a problem, decided or not, and `d-3` for a light record. */
  id: string;
  label: string;
  title: string;
  markedTitle: Snippet;
  problem: { id: number; state: ProblemStatus; contested: boolean } | null;
  /** Null for a problem that is not decided. */
  record: RecordSummary | null;
  /** What stands in place of a superseded decision. */
  current: RecordSummary | null;
  passages: Passage[];
  /** If the query is a path: how the decision governs it. */
  governs?: string;
}

type Subject = Pick<Hit, 'id' | 'label' | 'title' | 'problem'>;
type Wording = Pick<SearchDocument, 'kind' | 'author' | 'authority' | 'title' | 'body'>;

export async function hitsOf(db: Rows, found: Found[], terms: Term[]): Promise<Hit[]> {
  const uid = { in: found.map(({ subjectUid }) => subjectUid) };
  const records = await db.decisionRecord.findMany({
    where: { uid, status: { not: 'undecided' } },
  });
  const problems = await db.problem.findMany({
    where: { uid },
    select: { uid: true, number: true, title: true, state: true },
  });
  const documents = await db.searchDocument.findMany({
    where: { rowKey: { in: found.flatMap(({ rowKeys }) => rowKeys) } },
    select: { rowKey: true, kind: true, author: true, authority: true, title: true, body: true },
  });
  const summarise = await shortSummariser(db);
  const contested = await contestedUids(db);
  const hits: Hit[] = [];

  for (const { subjectUid, rowKeys } of found) {
    const row = records.find((each) => each.uid === subjectUid);
    const problem = problems.find((each) => each.uid === subjectUid);
    const record = row ? summarise(row) : null;
    const subject = problem
      ? subjectOf(problem, contested.has(subjectUid))
      : record && { ...record, problem: null };
    if (!subject) continue;

    const { id, label, title } = subject;
    const current = row && (await currentOf(db, row));
    hits.push({
      id,
      label,
      title,
      markedTitle: marked(title, terms),
      problem: subject.problem,
      record,
      current: current ? summarise(current) : null,
      passages: distinct(
        rowKeys
          .flatMap((rowKey) => documents.filter((document) => document.rowKey === rowKey))
          .map((document) => passageOf(document, title, terms)),
      ),
    });
  }
  return hits;
}

function subjectOf(
  { number, title, state }: Pick<Problem, 'number' | 'title' | 'state'>,
  contested: boolean,
): Subject {
  const numbered = { kind: 'problem', number };
  return {
    id: idOfRecord(numbered),
    label: labelOfRecord(numbered),
    title,
    problem: { id: number, state: state as ProblemStatus, contested },
  };
}

/** Selecting an analysis's proposal makes a second alternative with the same words. */
function distinct(passages: Passage[]): Passage[] {
  const keys = passages.map(({ snippet }) => plain(snippet));
  return passages.filter(({ snippet }, index) => keys.indexOf(plain(snippet)) === index);
}

function passageOf(document: Wording, hitTitle: string, terms: Term[]): Passage {
  const { kind, author, authority } = document;
  const snippet = snippetIn(document, hitTitle, terms);
  return { kind: kind as DocumentKind, author, authority, snippet };
}

/** The hit's own title is shown anyway, so it is the snippet only if nothing else matches. */
function snippetIn({ title, body }: Wording, hitTitle: string, terms: Term[]): Snippet {
  if (title !== hitTitle) return snippetOf([title, body].filter(Boolean).join(':\n'), terms);

  const ofBody = snippetOf(body, terms);
  return ofBody.some(({ match }) => match) ? ofBody : marked(title, terms);
}
