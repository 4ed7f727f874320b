import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from './cn';

/** Decoration: the text beside it says what is happening. */
export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={cn('motion-safe:animate-spin', className)} />;
}
