import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { FixText } from '@/components/ui/fix-text';
import { plural } from '@/components/ui/format';
import type { SyncNotice } from './types';

interface NoticeViewProps {
  notice: SyncNotice;
  /** Whether the person has said that the likely secrets may go. */
  accepted: boolean;
  onAccept: (accepted: boolean) => void;
}

export function NoticeView({ notice, accepted, onAccept }: NoticeViewProps): ReactNode {
  const { reason, paragraphs, secrets, secretCount, redactCommand } = notice;

  return (
    <>
      <div role="alert" className="space-y-2 text-sm">
        <h3 className="font-semibold">
          {reason === 'firstPush' ? 'Before the first push' : 'Before this push'}
        </h3>
        {paragraphs.map((paragraph) => (
          <p key={paragraph} className="wrap-anywhere">
            {paragraph}
          </p>
        ))}
      </div>

      {secretCount > 0 && (
        <>
          <Callout tone="danger" title={plural(secretCount, 'likely secret')}>
            <ul className="list-disc pl-4">
              {secrets.map(({ eventId, textName, description }) => (
                <li key={eventId + textName}>{description}</li>
              ))}
              {secretCount > secrets.length && <li>And {secretCount - secrets.length} more.</li>}
            </ul>
            <p>
              <FixText text={`To remove one for good, run \`${redactCommand}\``} />
            </p>
          </Callout>
          <Checkbox label="Push them all the same" checked={accepted} onChange={onAccept} />
        </>
      )}
    </>
  );
}
