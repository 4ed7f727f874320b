import type { Authority } from '@/machines/chart';
import type { ProblemStatus } from '@/machines/problem/chart';
import type { AlternativeOrigin } from '@/machines/problem/events';
import type { Problem } from '@/server/store/generated/client';
import type { CheckedQuote } from './quotes/types';
import type { ProblemRecord } from './record';
import type { SeenDecision } from './seen';

interface Written {
  id: number;
  author: string;
  authority: Authority;
  createdAt: string;
}

interface AlternativeView extends Written {
  title: string;
  description: string;
  rationale: string;
  origin: AlternativeOrigin;
  selected: boolean;
}

/** A problem's record as the API gives it: numbers in place of uids. */
export interface RecordView extends Written {
  title: string;
  context: string;
  /** From the root down to the parent. */
  ancestors: { id: number; title: string }[];
  children: { id: number; title: string; state: ProblemStatus; contested: boolean }[];
  notes: (Written & { body: string })[];
  evidence: (Written & CheckedQuote & { alternativeId: number | null })[];
  alternatives: AlternativeView[];
  /** `alternativeId` is null for a deferral. */
  selection: {
    id: number;
    alternativeId: number | null;
    rationale: string;
    fromFinal: boolean;
    createdAt: string;
  } | null;
  /** The latest, even when it is stale. The problem's state says whether it holds. */
  approval: {
    id: number;
    digest: string;
    note: string;
    createdAt: string;
    sentAt: string | null;
    nothingToBuild: boolean;
  } | null;
  /** What selecting, deferring or reopening takes the place of, and so sends as `seen`. */
  decision: Required<SeenDecision>;
}

export function recordView(record: ProblemRecord, contestedUids: Set<string>): RecordView {
  const { problem, state, alternatives, selection, selected, approval } = record;

  return {
    ...written(problem),
    title: problem.title,
    context: problem.context,
    ancestors: record.ancestors.map(({ number: id, title }) => ({ id, title })),
    children: record.children.map(({ uid, number: id, title, state }) => ({
      id,
      title,
      state: state as ProblemStatus,
      contested: contestedUids.has(uid),
    })),
    notes: record.notes.map((note) => ({ ...written(note), body: note.body })),
    evidence: record.evidence.map((row) => ({
      ...written(row),
      quote: row.quote,
      source: row.source,
      check: row.check,
      alternativeId: alternatives.find(({ uid }) => uid === row.alternativeUid)?.number ?? null,
    })),
    alternatives: alternatives.map((row) => ({
      ...written(row),
      title: row.title,
      description: row.description,
      rationale: row.rationale,
      origin: row.origin as AlternativeOrigin,
      selected: row === selected,
    })),
    selection: selection && {
      id: selection.number,
      alternativeId: selected?.number ?? null,
      rationale: selection.rationale,
      fromFinal: selection.fromFinal,
      createdAt: selection.createdAt,
    },
    approval: approval && {
      id: approval.number,
      digest: approval.digest,
      note: approval.note,
      createdAt: approval.createdAt,
      sentAt: approval.sentAt,
      nothingToBuild: state.context.approval?.nothingToBuild ?? false,
    },
    decision: { selectionId: selection?.number ?? null, approvalId: approval?.number ?? null },
  };
}

function written(row: Pick<Problem, 'number' | 'author' | 'authority' | 'createdAt'>): Written {
  return {
    id: row.number,
    author: row.author,
    authority: row.authority as Authority,
    createdAt: row.createdAt,
  };
}
