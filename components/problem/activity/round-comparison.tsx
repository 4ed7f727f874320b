import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { WordDiff } from '@/components/ui/diff';
import { Field } from '@/components/ui/field';
import { plural } from '@/components/ui/format';
import { Select } from '@/components/ui/select';
import type { Label } from '@/components/ui/tone';
import { compareRounds, type Analysis, type FieldChange } from './round-fields';

const KINDS: Record<FieldChange['kind'], Label> = {
  changed: { label: 'Changed', tone: 'warning' },
  added: { label: 'Added', tone: 'success' },
  removed: { label: 'Removed', tone: 'danger' },
};

/** Any two of a problem's rounds, starting with the last two. */
export function RoundComparison({ problem: { id, rounds } }: { problem: Problem }): ReactNode {
  const [from, setFrom] = useState(rounds.length - 1);
  const [to, setTo] = useState(rounds.length);

  const { analysis } = useTRPC().primary;
  const options = { placeholderData: keepPreviousData };
  const earlier = useQuery(analysis.queryOptions({ problemId: id, round: from }, options));
  const later = useQuery(analysis.queryOptions({ problemId: id, round: to }, options));

  return (
    <>
      <div className="grid max-w-sm grid-cols-2 gap-3">
        <RoundPicker label="From" rounds={rounds} value={from} onChange={setFrom} />
        <RoundPicker label="To" rounds={rounds} value={to} onChange={setTo} />
      </div>
      <QueryView query={earlier}>
        {(before) => (
          <QueryView query={later}>
            {(after) => <Changes before={before} after={after} />}
          </QueryView>
        )}
      </QueryView>
    </>
  );
}

interface RoundPickerProps {
  label: string;
  rounds: Problem['rounds'];
  value: number;
  onChange: (round: number) => void;
}

function RoundPicker({ label, rounds, value, onChange }: RoundPickerProps): ReactNode {
  return (
    <Field label={label}>
      <Select value={value} onChange={(event) => onChange(Number(event.target.value))}>
        {rounds.map(({ round }) => (
          <option key={round} value={round}>
            Round {round}
          </option>
        ))}
      </Select>
    </Field>
  );
}

function Changes({ before, after }: { before: Analysis; after: Analysis }): ReactNode {
  const changes = compareRounds(before, after);

  const counts = Object.keys(KINDS).flatMap((kind) => {
    const count = changes.filter((change) => change.kind === kind).length;
    return count > 0 ? `${plural(count, 'field')} ${kind}` : [];
  });

  return (
    <>
      <p role="status" className="text-muted text-sm">
        {counts.join(', ') || 'No differences'}. Only the primary’s proposals are compared, not your
        rulings.
      </p>
      <ul aria-label="Differences" className="space-y-4 empty:hidden">
        {changes.map((change) => (
          <li key={change.key} className="space-y-1.5">
            <p className="flex items-center gap-2 text-sm font-medium">
              {change.name} <Badge tone={KINDS[change.kind].tone}>{KINDS[change.kind].label}</Badge>
            </p>
            <WordDiff
              before={change.before}
              after={change.after}
              beforeLabel={`Round ${before.round}`}
              afterLabel={`Round ${after.round}`}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
