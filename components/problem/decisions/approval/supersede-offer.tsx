import { useState, type ReactNode } from 'react';
import type { RouterOutputs } from '@/components/api/trpc';
import { recordHref } from '@/components/memory/address';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { InlineCode } from '@/components/ui/inline-code';

type Opposed = RouterOutputs['decisions']['previewApproval']['opposed'][number];

export interface Supersession {
  opposed: Opposed[];
  /** The ids that are ticked. */
  supersede: string[];
  tick: (id: string, isTicked: boolean) => void;
}

/** A tick counts only while its decision is on offer, so nothing is superseded unseen. */
export function useSupersession(opposed: Opposed[] = []): Supersession {
  const [ticks, setTicks] = useState<Partial<Record<string, boolean>>>({});
  return {
    opposed,
    supersede: opposed.filter(({ id, chosen }) => ticks[id] ?? chosen).map(({ id }) => id),
    tick: (id, isTicked) => setTicks({ ...ticks, [id]: isTicked }),
  };
}

/** Its links open beside the dialog, which holds what the person has typed. */
export function SupersedeOffer({
  opposed,
  supersede,
  tick,
  disabled,
}: Supersession & { disabled?: boolean }): ReactNode {
  return opposed.map(({ id, label, text, citations }) => (
    <Callout key={id} role="status" tone="warning" title={`This may go against ${label}`}>
      <a
        href={recordHref(id)}
        target="_blank"
        rel="noreferrer"
        className="text-fg line-clamp-3 rounded-sm underline underline-offset-3"
      >
        <InlineCode text={text} />
      </a>
      {citations.map(({ key, reviewer, words }, index) => (
        <p key={index} className="line-clamp-3 wrap-break-word">
          <span className="font-medium">
            {key}
            {reviewer && `, ${reviewer}`}:
          </span>{' '}
          <InlineCode text={words} />
        </p>
      ))}
      <Checkbox
        className="text-fg"
        label={`Supersede ${label}`}
        hint="If not, both decisions stand."
        checked={supersede.includes(id)}
        disabled={disabled}
        onChange={(isTicked) => tick(id, isTicked)}
      />
    </Callout>
  ));
}
