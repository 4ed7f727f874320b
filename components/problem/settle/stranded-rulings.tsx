import { useIsMutating } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { StrandedDraft } from '@/components/problem/stranded-draft';
import type { Problem } from '@/components/problem/types';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { keysOnCards } from './cards';

/** Own words that were being typed on a card when it was settled elsewhere. */
export function StrandedRulings({ problem }: { problem: Problem }): ReactNode {
  const keys = keysOnCards(problem);
  const [seen, setSeen] = useState(keys);
  if (keys.some((key) => !seen.includes(key))) setSeen([...new Set([...seen, ...keys])]);

  return seen
    .filter((key) => !keys.includes(key))
    .map((key) => <StrandedRuling key={key} problemId={problem.id} pointKey={key} />);
}

function StrandedRuling({
  problemId,
  pointKey,
}: {
  problemId: number;
  pointKey: string;
}): ReactNode {
  const names = { field: `ruling:${pointKey}`, label: `Ruling on ${pointKey}` };
  const { unsaved } = useDraft(problemId, names.field, names.label);

  // Words that are typed later, to change the ruling in the matrix, have their own field.
  const [isStranded, setStranded] = useState(unsaved);
  if (isStranded && !unsaved) setStranded(false);

  // The person's own save takes the card away a moment before it clears the draft.
  const isSaving = useIsMutating() > 0;
  const [mayBeOwnSave, setMayBeOwnSave] = useState(isSaving);
  if (mayBeOwnSave && !isSaving) setMayBeOwnSave(false);

  if (!isStranded || mayBeOwnSave) return null;
  return (
    <div className="mb-4">
      <StrandedDraft
        problemId={problemId}
        {...names}
        cause={`${pointKey} was settled elsewhere.`}
      />
    </div>
  );
}
