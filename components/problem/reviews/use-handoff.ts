import {
  keepPreviousData,
  useMutation,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import { useDraft } from '@/components/shell/drafts/use-draft';
import { downloadText } from '@/components/ui/download-text';
import type { ReviewerProps } from './reviewer-badge';
import type { Handoff } from './types';

export interface NextHandoff {
  /** What would be copied. Looking at it records nothing. */
  preview: UseQueryResult<Handoff, unknown>;
  attachments: string[];
  setAttachments: (specs: string[]) => void;
  /** Records the handoff, and resolves to exactly the text that was recorded. */
  record: () => Promise<string>;
  /** Records it, and downloads that text. */
  save: () => void;
}

export function useHandoff(
  { problem, reviewer: { name } }: ReviewerProps,
  full = false,
): NextHandoff {
  const trpc = useTRPC();
  const draft = useDraft(problem.id, `attachments:${name}`, `Files to attach for ${name}`);
  const attachments = draft.text.split('\n').filter(Boolean);
  const request = { problemId: problem.id, reviewer: name, full, attachments };

  const copy = useMutation(
    trpc.reviews.copyHandoff.mutationOptions({ onSuccess: draft.markSaved }),
  );
  const preview = useQuery(
    trpc.reviews.peekHandoff.queryOptions(request, { placeholderData: keepPreviousData }),
  );

  const fileName = `problem-${problem.id}-round-${problem.analysis?.round}-${name}.md`;
  const save = useMutation(
    trpc.reviews.copyHandoff.mutationOptions({
      onSuccess({ text }) {
        draft.markSaved();
        downloadText(fileName, text);
      },
    }),
  );

  return {
    preview,
    attachments,
    setAttachments: (specs) => draft.setText(specs.join('\n')),
    record: async () => (await copy.mutateAsync(request)).text,
    save: () => save.mutate(request),
  };
}
