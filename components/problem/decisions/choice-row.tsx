import { useMutation } from '@tanstack/react-query';
import { Check, Ellipsis, Pencil, Quote, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useOpenDialog } from '@/components/problem/open-dialog';
import { Quotes } from '@/components/problem/quotes';
import type { Problem } from '@/components/problem/types';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Disclosure } from '@/components/ui/disclosure';
import { plural } from '@/components/ui/format';
import { IconButton } from '@/components/ui/icon-button';
import { InlineCode } from '@/components/ui/inline-code';
import { Markdown } from '@/components/ui/markdown';
import { Menu } from '@/components/ui/menu';
import { toastUndo } from '@/components/ui/toast';
import type { Alternative, Choice } from './choices';

export function ChoiceRow({ problem, choice }: { problem: Problem; choice: Choice }): ReactNode {
  const { key, title, description, source, evidence, selected } = choice;
  const open = useOpenDialog();

  const heading = (
    <span className="text-fg block py-1">
      <InlineCode text={title} />{' '}
      <span className="text-faint block text-xs font-normal">
        {source}
        {evidence.length > 0 && ` · ${plural(evidence.length, 'quote')}`}
      </span>
    </span>
  );

  return (
    <article aria-label={title} className="relative px-4 py-1.5">
      <Disclosure title={heading} className="data-[state=open]:pb-2.5 [&>button]:pr-32">
        <Markdown text={description || 'No description.'} className="text-sm" />
        <Quotes quotes={evidence} />
      </Disclosure>
      <div className="absolute top-3.5 right-3 flex h-7 items-center gap-1">
        {selected && (
          <Badge tone="info" icon={Check}>
            Selected
          </Badge>
        )}
        {!selected && problem.takes.includes('problem.selected') && (
          <Button size="sm" onClick={() => open({ kind: 'ending', choice: key })}>
            Select
          </Button>
        )}
        {'alternative' in choice && problem.takes.includes('alternative.edited') && (
          <AlternativeMenu alternative={choice.alternative} />
        )}
      </div>
    </article>
  );
}

function AlternativeMenu({ alternative }: { alternative: Alternative }): ReactNode {
  const open = useOpenDialog();
  const { alternatives } = useTRPC();
  const target = { alternativeId: alternative.id };
  const restore = useMutation(alternatives.restore.mutationOptions());
  const remove = useMutation(
    alternatives.delete.mutationOptions({
      onSuccess: () => toastUndo('Alternative deleted', () => restore.mutate(target)),
    }),
  );

  return (
    <Menu
      trigger={<IconButton size="sm" icon={Ellipsis} label="More actions" />}
      items={[
        { label: 'Edit', icon: Pencil, onSelect: () => open({ kind: 'alternative', alternative }) },
        {
          label: 'Add evidence',
          icon: Quote,
          onSelect: () => open({ kind: 'evidence', alternative }),
        },
        'separator',
        { label: 'Delete', icon: Trash2, destructive: true, onSelect: () => remove.mutate(target) },
      ]}
    />
  );
}
