import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useDebounce } from 'use-debounce';
import { useTRPC } from '@/components/api/trpc';
import { InlineCode } from '@/components/ui/inline-code';
import { recordHref } from './address';
import { Standing } from './standing';

const TYPING_PAUSE_MS = 250;
const CHARACTERS_SENT = 4000;

interface RelatedDecisionsProps {
  title: string;
  context: string;
}

/** For a form in a dialog, so its links open beside the form. A failure just shows nothing. */
export default function RelatedDecisions(typed: RelatedDecisionsProps): ReactNode {
  const [title] = useDebounce(typed.title.slice(0, CHARACTERS_SENT), TYPING_PAUSE_MS);
  const [context] = useDebounce(typed.context.slice(0, CHARACTERS_SENT), TYPING_PAUSE_MS);
  const { data: records = [] } = useQuery(
    useTRPC().search.precedents.queryOptions(
      { title, context },
      { placeholderData: keepPreviousData },
    ),
  );

  return (
    <div aria-live="polite" className="empty:hidden">
      {records.length > 0 && (
        <section aria-label="Related decisions" className="bg-subtle rounded-lg border p-1 text-sm">
          <h3 className="text-faint px-2 py-1 text-xs font-medium">Related decisions</h3>
          <ul>
            {records.map((record) => (
              <li key={record.id}>
                <a
                  href={recordHref(record.id)}
                  target="_blank"
                  rel="noreferrer"
                  className="hover:bg-hover flex flex-wrap items-start gap-x-2 gap-y-1 rounded-md px-2 py-1.5"
                >
                  <span className="min-w-0 flex-1 basis-48">
                    <span className="line-clamp-2">
                      <InlineCode text={record.title} />
                    </span>{' '}
                    <span className="text-muted line-clamp-1">
                      <InlineCode text={record.outcome} />
                    </span>
                  </span>{' '}
                  <Standing record={record} />
                </a>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
