import type { ReactNode } from 'react';
import type { Card, Problem } from '@/components/problem/types';
import { InlineCode } from '@/components/ui/inline-code';
import type { OnSettled } from './settled';

export interface CardProps<Kind extends Card['kind']> {
  problem: Problem;
  card: Extract<Card, { kind: Kind }>;
  onSettled: OnSettled;
}

interface CardBodyProps {
  choices: ReactNode;
  children: ReactNode;
}

/** What there is to read, and below it the choices. */
export function CardBody({ choices, children }: CardBodyProps): ReactNode {
  return (
    <>
      <div className="space-y-3 px-4 pb-4 text-sm empty:hidden">{children}</div>
      <div className="bg-subtle space-y-2 border-t px-4 py-3 empty:hidden">{choices}</div>
    </>
  );
}

interface AdviceProps {
  from: string;
  /** Such as "reject ada’s objection". */
  advice: string;
  reason: string;
}

export function Advice({ from, advice, reason }: AdviceProps): ReactNode {
  return (
    <p className="text-muted whitespace-pre-wrap">
      <span className="text-fg font-medium">
        Advice from {from}: {advice}.
      </span>{' '}
      <InlineCode text={reason} />
    </p>
  );
}
