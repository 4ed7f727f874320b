import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { DraftInput } from '@/components/shell/drafts/draft-fields';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Problem } from '../types';

interface DomainDialogProps {
  problem: Problem;
  onClose: () => void;
}

export function DomainDialog({ problem, onClose }: DomainDialogProps): ReactNode {
  const trpc = useTRPC();
  const listId = useId();
  const known = useQuery(trpc.records.domains.queryOptions());
  const set = useMutation(trpc.records.setDomain.mutationOptions({ meta: { inlineError: true } }));
  const domain = useDraft(problem.id, 'domain', 'Domain', problem.memory.domain);

  async function save(): Promise<void> {
    await set.mutateAsync({ problemId: problem.id, domain: domain.text });
    domain.markSaved();
  }

  return (
    <FormDialog
      title="Set the domain"
      description="Memory files the decision under it. An approval is not affected."
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <DraftInput
        draft={domain}
        list={listId}
        hint="Such as storage or process."
        autoFocus
        onFocus={(event) => event.target.select()}
      />
      <datalist id={listId}>
        {known.data?.map((each) => (
          <option key={each.domain} value={each.domain} />
        ))}
      </datalist>
    </FormDialog>
  );
}
