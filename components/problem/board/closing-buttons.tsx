import { useState, type ComponentProps, type ReactNode } from 'react';
import { Button, type ButtonProps } from '@/components/ui/button';
import type { Disagreement } from './participants';
import { CLOSINGS, ResolveDialog, type Closing } from './resolve-dialog';

export const OUTCOMES: Record<string, string> = {
  accept: 'Accepted',
  reject: 'Rejected',
  own: 'Your own solution',
  defer: 'Deferred',
  withdrawn: 'Withdrawn',
  ruling: 'Ruled on',
  misread: 'Misread',
} satisfies Record<NonNullable<Disagreement['resolution']>, string>;

type ClosingButtonsProps = Pick<ComponentProps<typeof ResolveDialog>, 'problem' | 'disagreement'> &
  Pick<ButtonProps, 'variant'>;

/** The ways to close a disagreement, each with its dialog. */
export function ClosingButtons({
  problem,
  disagreement,
  ...button
}: ClosingButtonsProps): ReactNode {
  const [closing, setClosing] = useState<Closing | null>(null);

  return (
    <div className="flex flex-wrap gap-2">
      {CLOSINGS.map((each) => (
        <Button key={each.resolution} size="sm" onClick={() => setClosing(each)} {...button}>
          {each.button}
        </Button>
      ))}
      {closing && (
        <ResolveDialog {...{ problem, disagreement, closing }} onClose={() => setClosing(null)} />
      )}
    </div>
  );
}
