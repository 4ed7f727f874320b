import type { LucideIcon } from 'lucide-react';
import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { Badge } from './badge';
import type { Tone } from './tone';

export interface Tab<Value extends string> {
  value: Value;
  label: string;
  icon?: LucideIcon;
  /** Shown when above zero. */
  count?: number;
  countTone?: Tone;
}

interface TabsProps<Value extends string> {
  /** The accessible name of the tab list. */
  label: string;
  tabs: readonly Tab<Value>[];
  value: Value;
  onChange: (value: Value) => void;
  /** The content of the active tab. */
  children: ReactNode;
}

/** Left, Right, Home and End switch tabs; Tab moves into the panel. */
export function Tabs<Value extends string>({
  label,
  tabs,
  value,
  onChange,
  children,
}: TabsProps<Value>): ReactNode {
  return (
    <Primitive.Root value={value} onValueChange={(next) => onChange(next as Value)}>
      <Primitive.List
        aria-label={label}
        className="flex overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] sm:gap-1"
      >
        {tabs.map(({ icon: Icon, count = 0, ...tab }) => (
          <Primitive.Trigger
            key={tab.value}
            value={tab.value}
            className="text-muted hover:text-fg data-[state=active]:border-accent-solid data-[state=active]:text-fg flex h-10 shrink-0 items-center gap-1.5 rounded-t-md border-b-2 border-transparent px-2 text-sm font-medium -outline-offset-2 sm:px-3"
          >
            {Icon && <Icon aria-hidden className="text-faint max-sm:hidden" />}
            {tab.label}
            {count > 0 && (
              <Badge tone={tab.countTone} className="h-4.5 px-1.5 tabular-nums">
                {count}
              </Badge>
            )}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content
        key={value}
        value={value}
        className="mt-5 space-y-6 rounded-sm outline-offset-4"
      >
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
