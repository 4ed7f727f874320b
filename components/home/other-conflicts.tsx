import type { ReactNode } from 'react';
import Conflicts from '@/components/conflicts/conflicts';
import { logHref } from '@/components/logs/address';
import { recordHref } from '@/components/memory/address';

/** Those of work logs and light records. A problem's is under Needs you. */
export default function OtherConflicts(): ReactNode {
  return (
    <Conflicts
      about={(subjects) => subjects.every(({ problemId }) => problemId === null)}
      hrefOf={({ log, recordId }) => (log === null ? recordHref(recordId ?? '') : logHref(log))}
    />
  );
}
