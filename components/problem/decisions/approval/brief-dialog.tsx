import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Quotes } from '@/components/problem/quotes';
import { Dialog } from '@/components/ui/dialog';
import { Disclosure } from '@/components/ui/disclosure';
import { BriefText } from './brief-text';

interface BriefDialogProps {
  approvalId: number;
  onClose: () => void;
}

export function BriefDialog({ approvalId, onClose }: BriefDialogProps): ReactNode {
  const frozen = useQuery(useTRPC().decisions.brief.queryOptions({ approvalId }));

  return (
    <Dialog
      size="lg"
      title="Approved brief"
      description="Exactly as it was when you approved it."
      onClose={onClose}
    >
      <QueryView query={frozen}>
        {({ brief, digest, quotes }) => (
          <>
            <BriefText brief={brief} digest={digest} />
            {quotes.length > 0 && (
              <Disclosure title="Evidence, as checked then" meta={quotes.length}>
                <Quotes quotes={quotes} />
              </Disclosure>
            )}
          </>
        )}
      </QueryView>
    </Dialog>
  );
}
