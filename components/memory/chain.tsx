import Link from 'next/link';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { InlineCode } from '@/components/ui/inline-code';
import { Section } from '@/components/ui/section';
import { recordHref } from './address';
import { headlineOf } from './labels';
import { RecordRow, Rows } from './record-row';
import { RecordDate, Standing } from './standing';
import type { RecordDetail } from './types';

export function Chain({ record }: { record: RecordDetail }): ReactNode {
  const { id: openId, chain, supersedes, supersededBy } = record;
  if (chain.length < 2) return null;

  // Only an import, or two clones that did not see each other, make a chain fork.
  const forks = [...supersedes, ...supersededBy].filter(
    ({ id }) => !chain.some((link) => link.id === id),
  );

  return (
    <Section title="Chain" meta="oldest first" className="max-w-3xl">
      <ol className="ml-1 space-y-3 border-l text-sm">
        {chain.map((link) => (
          <li key={link.id} className="relative space-y-1 pl-5">
            <span
              aria-hidden
              className={cn(
                'absolute top-1.5 -left-[5px] size-[9px] rounded-full',
                link.id === openId ? 'bg-accent-solid' : 'bg-line-strong',
              )}
            />
            <Link
              href={recordHref(link.id)}
              aria-current={link.id === openId ? 'page' : undefined}
              className="line-clamp-2 hover:underline aria-[current]:font-semibold"
            >
              <InlineCode text={headlineOf(link)} />
            </Link>
            <p className="text-faint flex flex-wrap items-center gap-1.5 text-xs">
              {link.label} · <RecordDate date={link.date} /> <Standing record={link} />
            </p>
          </li>
        ))}
      </ol>
      {forks.length > 0 && (
        <>
          <h3 className="text-sm font-semibold">Also linked</h3>
          <Rows label="Also linked">
            {forks.map((fork) => (
              <RecordRow key={fork.id} record={fork} />
            ))}
          </Rows>
        </>
      )}
    </Section>
  );
}
