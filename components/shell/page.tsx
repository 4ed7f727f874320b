import { useEffect, type ReactNode } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { useNeedingYou } from '@/components/home/use-needing-you';
import { InlineCode } from '@/components/ui/inline-code';

/** The column that a view's content sits in. */
export function Page({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto max-w-5xl space-y-5 px-4 pt-5 pb-16 md:px-8 md:pt-7">{children}</div>
  );
}

interface PageHeaderProps {
  /** The `h1`, which also names the browser's tab. */
  title: string;
  /** Above the title, such as links to the parents. */
  breadcrumbs?: ReactNode;
  /** Below the title: a status badge and quiet facts. */
  meta?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, breadcrumbs, meta, actions }: PageHeaderProps): ReactNode {
  const { projectName } = useLedgerInfo();
  const waiting = useNeedingYou().length;

  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${title} · ${projectName}`;
  }, [waiting, title, projectName]);

  return (
    <div className="space-y-1.5">
      {breadcrumbs && (
        <div className="text-faint flex flex-wrap items-center gap-1 text-sm">{breadcrumbs}</div>
      )}
      <div className="flex items-start gap-3">
        <h1 className="min-w-16 flex-1 py-0.5 text-xl font-semibold tracking-tight">
          <InlineCode text={title} />
        </h1>
        {actions && <div className="flex flex-wrap items-center justify-end gap-2">{actions}</div>}
      </div>
      {meta && <div className="text-muted flex flex-wrap items-center gap-2 text-sm">{meta}</div>}
    </div>
  );
}
