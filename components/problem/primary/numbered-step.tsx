import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { toneSurface, toneText } from '@/components/ui/tone';

interface NumberedStepProps {
  number: number;
  title: string;
  done?: boolean;
  children: ReactNode;
}

export function NumberedStep({ number, title, done, children }: NumberedStepProps): ReactNode {
  const tone = done ? 'success' : 'neutral';

  return (
    <div className="flex gap-3">
      <span
        aria-hidden
        className={cn(
          'grid size-6 shrink-0 place-items-center rounded-full border text-xs font-medium',
          toneSurface[tone],
          toneText[tone],
        )}
      >
        {done ? <Check className="size-3.5" /> : number}
      </span>
      <div className="min-w-0 flex-1 space-y-2">
        <h3 className="pt-px font-medium">{title}</h3>
        {children}
      </div>
    </div>
  );
}
