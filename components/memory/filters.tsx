import { useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { startTransition, useState, type ReactNode } from 'react';
import { useDebouncedCallback } from 'use-debounce';
import { useTRPC } from '@/components/api/trpc';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { setParameter } from './address';
import { STATUS_LABELS, VOICES } from './labels';
import type { Status, Voice } from './types';

const TYPING_PAUSE_MS = 120;
/** More is not read anyway, and the address has to hold it. */
const QUERY_CHARACTERS = 1000;

const STATUSES: Status[] = ['active', 'superseded', 'proposed', 'retired', 'unknown'];
const SOURCES: Voice[] = ['person', 'agent', 'imported'];

export interface Filter {
  domain?: string;
  status?: Status;
  voice?: Voice;
}

export function useFilter(): Filter {
  const parameters = useSearchParams();

  return {
    domain: parameters.get('domain') ?? undefined,
    status: STATUSES.find((each) => each === parameters.get('status')),
    voice: SOURCES.find((each) => each === parameters.get('source')),
  };
}

export function Filters(): ReactNode {
  const { status = '', voice = '' } = useFilter();

  return (
    <div role="search" className="flex flex-wrap gap-2">
      <QueryInput
        parameter="q"
        label="Search the memory"
        placeholder="Search decisions, debates and paths"
      />
      <DomainSelect />
      <Select
        aria-label="Status"
        className="w-36 max-sm:grow"
        value={status}
        onChange={(event) => setParameter('status', event.target.value)}
      >
        <option value="">Any status</option>
        {STATUSES.map((each) => (
          <option key={each} value={each}>
            {STATUS_LABELS[each]}
          </option>
        ))}
      </Select>
      <Select
        aria-label="Source"
        className="w-40 max-sm:grow"
        value={voice}
        onChange={(event) => setParameter('source', event.target.value)}
      >
        <option value="">Any source</option>
        {SOURCES.map((each) => (
          <option key={each} value={each}>
            {VOICES[each].label}
          </option>
        ))}
      </Select>
    </div>
  );
}

export function DomainSelect(): ReactNode {
  const { domain: chosen = '' } = useFilter();
  const domains = useQuery(useTRPC().records.domains.queryOptions()).data ?? [];

  return (
    <Select
      aria-label="Domain"
      className="w-44 max-sm:w-full"
      value={chosen}
      onChange={(event) => setParameter('domain', event.target.value)}
    >
      <option value="">All domains</option>
      {chosen && !domains.some(({ domain }) => domain === chosen) && <option>{chosen}</option>}
      {domains.map(({ domain, total }) => (
        <option key={domain} value={domain}>
          {domain} ({total})
        </option>
      ))}
    </Select>
  );
}

interface QueryInputProps {
  parameter: 'q' | 'path';
  label: string;
  placeholder: string;
}

export function QueryInput({ parameter, label, placeholder }: QueryInputProps): ReactNode {
  const asked = useSearchParams().get(parameter) ?? '';
  const [typed, setTyped] = useState<string | null>(null);
  const ask = useDebouncedCallback((query: string) => {
    setParameter(parameter, query);
    // The address changes in a transition, and until then the field must keep what was typed.
    startTransition(() => setTyped(null));
  }, TYPING_PAUSE_MS);

  return (
    <div className="relative min-w-0 flex-1 basis-64">
      <Search aria-hidden className="text-faint pointer-events-none absolute top-2 left-2.5" />
      <Input
        type="search"
        aria-label={label}
        placeholder={placeholder}
        className="pl-8"
        maxLength={QUERY_CHARACTERS}
        value={typed ?? asked}
        onChange={({ target: { value } }) => {
          setTyped(value);
          ask(value);
        }}
      />
    </div>
  );
}
