'use client';

import { Copy, FileCode, Hourglass, Library } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { AdrExportButton } from '@/components/memory/adr/export-button';
import { Page, PageHeader } from '@/components/shell/page';
import { Tabs } from '@/components/ui/tabs';
import { setParameter } from './address';
import { Filters, useFilter } from './filters';
import { RecordList } from './record-list';
import { RecordPage } from './record-page';
import { SearchResults } from './search-results';
import { Upkeep } from './upkeep';
import { Why } from './why';

const TABS = [
  { value: 'records', label: 'Records', icon: Library },
  { value: 'code', label: 'By code', icon: FileCode },
  { value: 'duplicates', label: 'Near-duplicates', icon: Copy },
  { value: 'stale', label: 'Stale', icon: Hourglass },
] as const;

export function MemoryPage(): ReactNode {
  const recordId = useSearchParams().get('record');
  const named = useSearchParams().get('tab');
  const tab = TABS.find(({ value }) => value === named)?.value ?? 'records';

  if (recordId) return <RecordPage key={recordId} id={recordId} />;

  return (
    <Page>
      <PageHeader
        title="Memory"
        meta="What was decided in this project, and why."
        actions={<AdrExportButton />}
      />
      <Tabs label="Memory" tabs={TABS} value={tab} onChange={(next) => setParameter('tab', next)}>
        {tab === 'records' && <Records />}
        {tab === 'code' && <Why />}
        {(tab === 'duplicates' || tab === 'stale') && <Upkeep kind={tab} />}
      </Tabs>
    </Page>
  );
}

function Records(): ReactNode {
  const query = useSearchParams().get('q')?.trim();
  const filter = useFilter();

  return (
    <div className="space-y-3">
      <Filters />
      {query ? <SearchResults query={query} filter={filter} /> : <RecordList filter={filter} />}
    </div>
  );
}
