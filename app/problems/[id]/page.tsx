import type { ReactNode } from 'react';
import { Workspace } from '@/components/shell/workspace';

/** One placeholder is exported. The server answers with it for every problem's address. */
export function generateStaticParams(): { id: string }[] {
  return [{ id: '0' }];
}

export default function ProblemPage(): ReactNode {
  return <Workspace />;
}
