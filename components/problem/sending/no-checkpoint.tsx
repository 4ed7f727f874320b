import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import type { Arrangements } from './types';

interface NoCheckpointProps {
  preview: Arrangements;
  accepted: boolean;
  onAccept: (accepted: boolean) => void;
}

export function NoCheckpoint({ preview, accepted, onAccept }: NoCheckpointProps): ReactNode {
  const { protection, problems } = preview;
  const consent = (
    <Checkbox
      label="If there is no checkpoint, have it built in my own files, with no diff and no revert"
      className="text-fg"
      checked={accepted}
      onChange={onAccept}
    />
  );

  if (protection?.canCheckpoint === false) {
    return (
      <Callout tone="danger" title={protection.reason} fix={protection.fix}>
        {consent}
      </Callout>
    );
  }

  return (
    problems.some(({ checkpointFailed }) => checkpointFailed) && (
      <Callout tone="warning" title="No checkpoint could be taken last time">
        {consent}
      </Callout>
    )
  );
}
