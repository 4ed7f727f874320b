import type { ReactNode } from 'react';
import { Button, type ButtonProps } from '@/components/ui/button';

/** A full-width row for the sidebar's actions. */
export function SidebarButton(props: Omit<ButtonProps, 'className'>): ReactNode {
  return <Button variant="ghost" className="w-full shrink justify-start gap-2 px-2" {...props} />;
}
