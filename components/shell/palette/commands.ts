import {
  Bell,
  Bot,
  CircleStop,
  Database,
  Eraser,
  Inbox,
  Info,
  Monitor,
  Moon,
  Plus,
  RefreshCw,
  Sun,
  Swords,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { openDialog } from '@/components/shell/dialogs';
import { toggleNotifications } from '@/components/shell/notifications/setting';
import { SECTIONS } from '@/components/shell/sections';

export interface PaletteCommand {
  label: string;
  icon: LucideIcon;
  /** Other words that find it. */
  keywords?: string;
  /** What it does, or the address that it leads to. */
  run: (() => void) | string;
}

export function workspaceCommands(
  setTheme: (theme: string) => void,
  notifies: boolean,
): PaletteCommand[] {
  return [
    {
      label: 'New problem',
      icon: Plus,
      keywords: 'create add',
      run: () => openDialog('newProblem'),
    },
    {
      label: 'Challenge a plan',
      icon: Swords,
      keywords: 'review diff paste',
      run: () => openDialog('challenge'),
    },
    {
      label: 'Decide now',
      icon: Zap,
      keywords: 'new decision',
      run: () => openDialog('decideNow'),
    },
    { label: 'Go home', icon: Inbox, keywords: 'inbox', run: '/' },
    ...SECTIONS.map(({ href, label, icon }) => ({
      label: `Go to ${label}`,
      icon,
      run: href,
    })),
    {
      label: 'Agents',
      icon: Bot,
      keywords: 'settings setup primary reviewers models limits',
      run: () => openDialog('agents'),
    },
    {
      label: 'Sync',
      icon: RefreshCw,
      keywords: 'push share remote',
      run: () => openDialog('sync'),
    },
    { label: 'Data', icon: Database, keywords: 'import export', run: () => openDialog('data') },
    {
      label: 'Redact a secret',
      icon: Eraser,
      keywords: 'remove private text',
      run: () => openDialog('redact'),
    },
    {
      label: 'Cancel all jobs',
      icon: CircleStop,
      keywords: 'stop runs',
      run: () => openDialog('cancelAll'),
    },
    {
      label: `Turn notifications ${notifies ? 'off' : 'on'}`,
      icon: Bell,
      keywords: 'notify call back',
      run: () => void toggleNotifications(),
    },
    { label: 'Light theme', icon: Sun, run: () => setTheme('light') },
    { label: 'Dark theme', icon: Moon, run: () => setTheme('dark') },
    { label: 'System theme', icon: Monitor, run: () => setTheme('system') },
    { label: 'About', icon: Info, keywords: 'version updates', run: () => openDialog('about') },
  ];
}
