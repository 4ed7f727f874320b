import { Monitor, Moon, Sun, Contrast } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/icon-button';
import { Menu } from '@/components/ui/menu';

const themes = [
  { name: 'system', label: 'System', icon: Monitor },
  { name: 'light', label: 'Light', icon: Sun },
  { name: 'dark', label: 'Dark', icon: Moon },
];

export function ThemeMenu(): ReactNode {
  const { theme, setTheme } = useTheme();

  const items = themes.map(({ name, ...item }) => ({
    ...item,
    checked: name === theme,
    onSelect: () => setTheme(name),
  }));

  return <Menu trigger={<IconButton icon={Contrast} label="Theme" />} items={items} />;
}
