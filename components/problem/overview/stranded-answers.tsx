import { useSyncExternalStore } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { listDrafts, subscribeToDrafts } from '@/components/shell/drafts/draft-store';
import type { Problem } from '@/components/problem/types';

/** Followed by the question's id, it names an answer's draft. */
export const ANSWER_FIELD = 'answer:';

interface Stranded {
  field: string;
  label: string;
}

/** Unsaved answers to questions that the latest analysis no longer asks. */
export function useStrandedAnswers({ id, analysis }: Problem): Stranded[] {
  const { ledgerId } = useLedgerInfo();
  const asked = analysis?.questions.map((question) => ANSWER_FIELD + question.id) ?? [];

  // As JSON, because React needs a snapshot that is equal while nothing has changed.
  const json = useSyncExternalStore(subscribeToDrafts, () =>
    JSON.stringify(
      listDrafts(ledgerId)
        .filter(({ problemId, field }) => problemId === id && field.startsWith(ANSWER_FIELD))
        .filter(({ field }) => !asked.includes(field))
        .filter(({ field }, index, all) => all.findIndex((each) => each.field === field) === index)
        .map(({ field, label }) => ({ field, label })),
    ),
  );
  return JSON.parse(json) as Stranded[];
}
