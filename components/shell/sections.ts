import { Library, NotebookPen, ScrollText } from 'lucide-react';

/** The pages beside Home, in the sidebar's order. */
export const SECTIONS = [
  { href: '/memory', label: 'Memory', icon: Library },
  { href: '/logs', label: 'Logs', icon: NotebookPen },
  { href: '/audit', label: 'Audit', icon: ScrollText },
];
