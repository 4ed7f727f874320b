'use client';

import { ThemeProvider } from 'next-themes';
import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { ApiProvider } from '@/components/api/api-provider';
import { Toaster } from '@/components/ui/toast';

export function Providers({ children }: { children: ReactNode }): ReactNode {
  return (
    <ThemeProvider storageKey="dlg:theme" enableColorScheme={false}>
      <Tooltip.Provider delayDuration={400}>
        <ApiProvider>{children}</ApiProvider>
        <Toaster />
      </Tooltip.Provider>
    </ThemeProvider>
  );
}
