import { Copy, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from '@/components/ui/button';
import type { Sender, Way } from './use-sender';

interface SendButtonsProps {
  sender: Sender;
  /** The way that is being taken. */
  underWay: string | null;
  disabled?: boolean;
  onSend: (way: Way) => void;
}

/** For a brief that is approved. */
export function SendButtons({ sender, underWay, disabled, onSend }: SendButtonsProps): ReactNode {
  const { agent, mayStart } = sender;
  const taking = (way: Way): ButtonProps => ({
    className: 'max-sm:grow',
    pending: underWay === way,
    disabled: Boolean(disabled) || !mayStart || (underWay !== null && underWay !== way),
    onClick: () => onSend(way),
  });

  return (
    <>
      <Button variant={agent ? 'secondary' : 'primary'} icon={Copy} {...taking('copy')}>
        Copy and send by hand
      </Button>
      {agent && (
        <Button variant="primary" icon={Send} {...taking('send')}>
          Send to {agent}
        </Button>
      )}
    </>
  );
}
