import { lazy, use, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Deferred } from '@/components/ui/deferred';
import { DriftContext } from './drift-scope';
import { lossesOf } from './losses';

const DriftDialog = lazy(() => import('./drift-dialog'));

const MOST_SHOWN = 3;

/** `onRevisit` is left out where the decision is being revisited, or the page offers that itself. */
export function DriftNotice({ onRevisit }: { onRevisit?: () => void }): ReactNode {
  const { drifted } = use(DriftContext);
  const [isReviewing, setReviewing] = useState(false);
  if (!drifted) return null;

  const losses = lossesOf(drifted);
  const actions = (
    <>
      {onRevisit && (
        <Button size="sm" onClick={onRevisit}>
          Revisit…
        </Button>
      )}
      <Button size="sm" onClick={() => setReviewing(true)}>
        It still stands…
      </Button>
    </>
  );

  return (
    <Callout tone="warning" title="The code has moved on from this decision" actions={actions}>
      <ul>
        {losses.slice(0, MOST_SHOWN).map(({ key, source, check }) => (
          <li key={key}>
            <bdi className="font-mono text-xs wrap-anywhere">{source}</bdi>: {check.detail}
          </li>
        ))}
        {losses.length > MOST_SHOWN && <li>and {losses.length - MOST_SHOWN} more</li>}
      </ul>
      {isReviewing && (
        <Deferred>
          <DriftDialog decision={drifted} onClose={() => setReviewing(false)} />
        </Deferred>
      )}
    </Callout>
  );
}
