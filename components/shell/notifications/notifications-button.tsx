import { Bell, BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/icon-button';
import { toggleNotifications, useNotificationsOn } from './setting';

export function NotificationsButton(): ReactNode {
  const on = useNotificationsOn();

  return (
    <IconButton
      icon={on ? Bell : BellOff}
      label={on ? 'Turn notifications off' : 'Notify me when I am needed'}
      onClick={() => void toggleNotifications()}
    />
  );
}
