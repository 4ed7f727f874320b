import { Inbox, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import { useSelectedLayoutSegment } from 'next/navigation';
import type { ReactNode } from 'react';
import { useNeedingYou } from '@/components/home/use-needing-you';
import { cn } from '@/components/ui/cn';
import { SECTIONS } from './sections';

export function SectionLinks(): ReactNode {
  const waiting = useNeedingYou().length;

  return (
    <nav aria-label="Pages" className="shrink-0">
      <SectionLink href="/" icon={Inbox}>
        Home
        {waiting > 0 && (
          <span className="text-accent ml-auto text-xs tabular-nums">
            {waiting.toLocaleString('en')}
            <span className="sr-only"> waiting for you</span>
          </span>
        )}
      </SectionLink>
      {SECTIONS.map(({ href, icon, label }) => (
        <SectionLink key={href} href={href} icon={icon}>
          {label}
        </SectionLink>
      ))}
    </nav>
  );
}

interface SectionLinkProps {
  href: string;
  icon: LucideIcon;
  children: ReactNode;
}

function SectionLink({ href, icon: Icon, children }: SectionLinkProps): ReactNode {
  const isOpen = href === `/${useSelectedLayoutSegment() ?? ''}`;

  return (
    <Link
      href={href}
      aria-current={isOpen ? 'page' : undefined}
      className={cn(
        'flex h-8 items-center gap-2 rounded-md px-2.25 text-sm font-medium -outline-offset-2',
        isOpen ? 'bg-selected' : 'text-muted hover:bg-hover',
      )}
    >
      <Icon aria-hidden />
      {children}
    </Link>
  );
}
