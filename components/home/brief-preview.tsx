import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useDebounce } from 'use-debounce';
import { useTRPC, type RouterInputs } from '@/components/api/trpc';
import { BriefBlock } from '@/components/ui/brief-block';
import { ErrorNotice } from '@/components/ui/error-notice';

const TYPING_PAUSE_MS = 200;

type QuickDecision = RouterInputs['decisions']['previewDecideNow'];

interface Preview {
  brief?: string;
  /** Present only while the brief that is shown is the one for what is typed. */
  digest?: string;
  error: unknown;
}

/** Give null until the decision is complete. */
export function useBriefPreview(typed: QuickDecision | null): Preview {
  const trpc = useTRPC();
  const [settled] = useDebounce(typed, TYPING_PAUSE_MS, { equalityFn: sameDecision });
  const { data, error, isPlaceholderData } = useQuery(
    trpc.decisions.previewDecideNow.queryOptions(settled ?? skipToken, {
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );

  if (!typed) return { error: null };

  const current = sameDecision(typed, settled) && !isPlaceholderData;
  return { brief: data?.brief, digest: current ? data?.digest : undefined, error };
}

export function BriefPreview({ brief, error }: Preview): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <h3 className="text-sm font-medium">The brief that you approve</h3>
      <ErrorNotice error={error} />
      {brief && <BriefBlock text={brief} label="Brief" />}
      {!brief && !error && (
        <p className="text-faint grid flex-1 place-items-center rounded-md border border-dashed p-6 text-center text-sm">
          The exact text appears here once you have said what you decided, and why.
        </p>
      )}
    </div>
  );
}

function sameDecision(a: QuickDecision | null, b: QuickDecision | null): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
