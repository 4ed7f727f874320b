import type { ReactNode } from 'react';
import { AppFrame } from '@/components/shell/app-frame';

/** The shell stays mounted from page to page, with its dialogs and the tree's place. */
export default function WorkspaceLayout({ children }: { children: ReactNode }): ReactNode {
  return <AppFrame>{children}</AppFrame>;
}
