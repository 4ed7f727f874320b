import type { ReactNode } from 'react';
import { RadioCards } from '@/components/ui/radio-cards';
import type { Scope } from './preferences';

const SCOPES = [
  { value: 'project', label: 'This project', description: 'Overrides the global defaults.' },
  { value: 'global', label: 'Global defaults', description: 'Every project inherits them.' },
] as const;

interface ScopeChoiceProps {
  value: Scope;
  onChange: (scope: Scope) => void;
}

export function ScopeChoice(props: ScopeChoiceProps): ReactNode {
  return <RadioCards label="Applies to" options={SCOPES} className="sm:grid-cols-2" {...props} />;
}
