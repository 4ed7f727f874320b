import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Library, TextSearch } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useDebounce } from 'use-debounce';
import { useTRPC } from '@/components/api/trpc';
import { memoryHref } from '@/components/memory/address';
import { hitHref } from '@/components/memory/hit-href';
import { passageLabel } from '@/components/memory/labels';
import { Marked, MarkedTitle, plain } from '@/components/memory/marked';
import { Standing } from '@/components/memory/standing';
import type { Hit } from '@/components/memory/types';
import { groupClasses, itemClasses } from './classes';

const TYPING_PAUSE_MS = 100;
const QUERY_CHARACTERS = 1000;
const HITS = 6;

interface TextHitsProps {
  query: string;
  /** The problems that the palette has already found by their titles. */
  listed: number[];
  onChoose: (run: () => void) => void;
}

/** They arrive later than the rest, so they come last and move nothing. */
export function TextHits({ query: typed, listed, onChoose }: TextHitsProps): ReactNode {
  const router = useRouter();
  const [query] = useDebounce(typed.slice(0, QUERY_CHARACTERS), TYPING_PAUSE_MS);
  const { data } = useQuery(
    useTRPC().search.find.queryOptions(
      { query, typing: true },
      { placeholderData: keepPreviousData },
    ),
  );

  const found = data?.partial && listed.length > 0 ? [] : (data?.hits ?? []);
  const hits = found.filter(({ problem }) => !problem || !listed.includes(problem.id));
  if (hits.length === 0) return null;

  return (
    <Command.Group heading="Decisions and debates" className={groupClasses}>
      {hits.slice(0, HITS).map((hit) => (
        <Command.Item
          key={hit.id}
          value={hit.id}
          onSelect={() => onChoose(() => router.push(hitHref(hit)))}
          className={itemClasses}
        >
          <TextSearch aria-hidden className="text-faint" />
          <HitLines hit={hit} />
        </Command.Item>
      ))}
      <Command.Item
        value="all results"
        onSelect={() => onChoose(() => router.push(memoryHref({ q: query })))}
        className={itemClasses}
      >
        <Library aria-hidden className="text-faint" />
        See all results in Memory
      </Command.Item>
    </Command.Group>
  );
}

function HitLines({ hit }: { hit: Hit }): ReactNode {
  const { label, title, markedTitle, record, current, passages } = hit;
  const passage = passages.find(({ snippet }) => plain(snippet) !== title);

  return (
    <span className="min-w-0 flex-1 py-1.5">
      <span className="flex items-center gap-2">
        <span className="truncate">
          <MarkedTitle snippet={markedTitle} />
        </span>{' '}
        <span className="text-faint mr-auto shrink-0">{label}</span>{' '}
        {record && <Standing record={record} />}
      </span>{' '}
      <span className="text-muted block truncate text-xs">
        {current &&
          `Now ${current.label}${current.voice === 'agent' ? ', an agent’s testimony' : ''}: ${current.text}`}
        {!current && passage && (
          <>
            {passageLabel(passage) && `${passageLabel(passage)}: `}
            <Marked snippet={passage.snippet} />
          </>
        )}
      </span>
    </span>
  );
}
