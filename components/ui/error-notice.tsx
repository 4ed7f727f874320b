import type { ReactNode } from 'react';
import { Button } from './button';
import { Callout } from './callout';
import { describeFailure } from './failure';

interface ErrorNoticeProps {
  /** A query's or mutation's `error`, or `{ message, fix }`. With none, nothing is shown. */
  error: unknown;
  onRetry?: () => void;
  className?: string;
}

export function ErrorNotice({ error, onRetry, className }: ErrorNoticeProps): ReactNode {
  if (!error) return null;

  const { message, fix } = describeFailure(error);
  const retry = onRetry && (
    <Button size="sm" onClick={onRetry}>
      Try again
    </Button>
  );

  return (
    <Callout
      role="alert"
      tone="danger"
      title={<span className="whitespace-pre-line">{message}</span>}
      actions={retry}
      className={className}
      fix={fix}
    />
  );
}
