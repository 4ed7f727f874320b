import { EyeOff, Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { plural } from '@/components/ui/format';
import type { NextHandoff } from './use-handoff';
import { describeHandoff } from './wording';

export function HandoffFacts({
  handoff: { preview, attachments },
}: {
  handoff: NextHandoff;
}): ReactNode {
  return (
    <span className="text-faint inline-flex flex-wrap items-center gap-2 text-xs">
      {preview.data && describeHandoff(preview.data)}
      {preview.data?.blind && (
        <Badge icon={EyeOff} title="It holds no other reviewer’s position.">
          Blind
        </Badge>
      )}
      {attachments.length > 0 && (
        <Badge icon={Paperclip}>{plural(attachments.length, 'file')}</Badge>
      )}
    </span>
  );
}
