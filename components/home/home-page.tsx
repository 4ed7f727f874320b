import type { ReactNode } from 'react';
import { Page, PageHeader } from '@/components/shell/page';

export function HomePage(): ReactNode {
  return (
    <Page>
      <PageHeader title="Home" />
    </Page>
  );
}
