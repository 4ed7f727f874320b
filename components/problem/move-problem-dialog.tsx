import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/api/form-dialog';
import { useProblemList } from '@/components/shell/tree/problem-list';
import { findProblems } from '@/components/shell/tree/search';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { RadioCards } from '@/components/ui/radio-cards';
import { groupBy } from '@/machines/group-by';
import type { ProblemDialogProps, ProblemSummary } from './types';

const MOST_OFFERED = 6;
const TOP = 'top';

export function MoveProblemDialog({ problem, onClose }: ProblemDialogProps): ReactNode {
  const present = String(problem.ancestors.at(-1)?.id ?? TOP);
  const [query, setQuery] = useState('');
  const [place, setPlace] = useState(present);

  const others = outside(useProblemList().data ?? [], problem.id);
  const found = findProblems(others, query, MOST_OFFERED);
  // What is chosen stays in sight, whatever is typed.
  const chosen = others.filter((each) => String(each.id) === place && !found.includes(each));
  const options = [
    { value: TOP, label: 'The top level' },
    ...[...chosen, ...found].map(({ id, title }) => ({
      value: String(id),
      label: `#${id} ${title}`,
    })),
  ];

  return (
    <FormDialog
      title={`Move #${problem.id}`}
      description="Its sub-problems go with it. Agents are told of the problems above it. An approval is not affected."
      submitLabel="Move"
      submitDisabled={place === present}
      onSubmit={(api) =>
        api.problems.move.mutate({
          problemId: problem.id,
          parentId: place === TOP ? null : Number(place),
        })
      }
      onClose={onClose}
    >
      <Field label="Find the new parent" hint={query && found.length === 0 && 'None matches.'}>
        <Input
          autoFocus
          value={query}
          placeholder="Title or number"
          onChange={(event) => setQuery(event.target.value)}
        />
      </Field>
      <RadioCards hideLabel label="Move to" options={options} value={place} onChange={setPlace} />
    </FormDialog>
  );
}

/** All but the problem and those below it. */
function outside(problems: ProblemSummary[], rootId: number): ProblemSummary[] {
  const children = groupBy(problems, ({ parentId }) => parentId);
  const inside = new Set([rootId]);
  for (const id of inside) for (const child of children.get(id) ?? []) inside.add(child.id);
  return problems.filter(({ id }) => !inside.has(id));
}
