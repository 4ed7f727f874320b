import { usePathname } from 'next/navigation';

export function problemHref(problemId: number, tab?: string): string {
  return `/problems/${problemId}${tab ? `?tab=${tab}` : ''}`;
}

/** The open problem's number, or null on any other page. `useParams` has only the placeholder's. */
export function useProblemId(): number | null {
  const digits = /^\/problems\/(\d+)\/?$/.exec(usePathname())?.[1];

  return digits ? Number(digits) : null;
}
