import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import './globals.css';

export const metadata: Metadata = { title: 'Decision Ledger' };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // A script sets the theme on this element before React starts.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
