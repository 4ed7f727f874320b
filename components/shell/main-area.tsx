import { usePathname } from 'next/navigation';
import { useLayoutEffect, type ReactNode } from 'react';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { ErrorNotice } from '@/components/ui/error-notice';

const viewFailure = {
  message: 'This view could not be shown.',
  fix: 'Reload the page. The ledger and your drafts are not affected.',
};

/** To Next all problems are one page, so the key mounts each afresh, and no state leaks. */
export function MainArea({ children }: { children: ReactNode }): ReactNode {
  return (
    <main id="main" tabIndex={-1} className="outline-none">
      <OpenPage key={usePathname()}>{children}</OpenPage>
    </main>
  );
}

function OpenPage({ children }: { children: ReactNode }): ReactNode {
  useLayoutEffect(() => leavePage, []);

  return (
    <ErrorBoundary fallback={<ErrorNotice error={viewFailure} className="m-6" />}>
      {children}
    </ErrorBoundary>
  );
}

/** The next page starts at its top, and the focus does not go with a control of this one. */
function leavePage(): void {
  const main = document.getElementById('main');
  if (main?.contains(document.activeElement)) main.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}
