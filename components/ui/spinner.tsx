import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from './cn';

interface SpinnerProps {
  /** For screen readers. Leave it out when the text beside the spinner says what is happening. */
  label?: string;
  className?: string;
}

export function Spinner({ label, className }: SpinnerProps): ReactNode {
  const naming = label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true };

  return <LoaderCircle {...naming} className={cn('motion-safe:animate-spin', className)} />;
}
