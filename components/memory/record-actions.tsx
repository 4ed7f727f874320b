import { useMutation } from '@tanstack/react-query';
import { MessagesSquare, Replace } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { problemHref } from '@/components/shell/navigation';
import { Button } from '@/components/ui/button';
import { SupersedeDialog } from './supersede-dialog';
import type { RecordDetail } from './types';

export function RecordActions({ record }: { record: RecordDetail }): ReactNode {
  const router = useRouter();
  const [superseding, setSuperseding] = useState(false);
  const revisit = useMutation(
    useTRPC().records.revisit.mutationOptions({
      onSuccess: ({ problemId }) => router.push(problemHref(problemId)),
    }),
  );
  const isReplaceable = record.current === null && record.status !== 'undecided';

  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {isReplaceable && !record.revisitedIn && (
        <Button
          icon={MessagesSquare}
          pending={revisit.isPending}
          onClick={() => revisit.mutate({ id: record.id })}
        >
          {record.problemId ? 'Revisit' : 'Open as a problem'}
        </Button>
      )}
      {isReplaceable && (
        <Button icon={Replace} onClick={() => setSuperseding(true)}>
          Supersede…
        </Button>
      )}
      {superseding && <SupersedeDialog record={record} onClose={() => setSuperseding(false)} />}
    </div>
  );
}
