import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import './globals.css';

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // A script sets the theme on this element before React starts.
    <html lang="en" suppressHydrationWarning>
      <head>
        {/* Not `metadata`, which would put this back over a page's own title on each navigation. */}
        <title>Decision Ledger</title>
      </head>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
