'use client';

import type { ReactNode } from 'react';
import { Page, PageHeader } from '@/components/shell/page';
import { AuditList } from './audit-list';
import { LastVerification } from './last-verification';

export function AuditPage(): ReactNode {
  return (
    <Page>
      <PageHeader title="Audit" meta="What was done or refused, on whose authority, and why." />
      <LastVerification />
      <AuditList pageSize={50} />
    </Page>
  );
}
