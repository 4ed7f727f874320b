import type { ReactNode } from 'react';
import { ProblemPage } from '@/components/problem/problem-page';

/** One placeholder is exported. The server answers with it for every problem's address. */
export function generateStaticParams(): { id: string }[] {
  return [{ id: '0' }];
}

export default function Page(): ReactNode {
  return <ProblemPage />;
}
