import type { ReactNode } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import type { SyncStatus } from './types';

export interface TypedTarget {
  remote: string;
  name: string;
}

interface TargetFieldsProps {
  status: SyncStatus;
  typed: TypedTarget;
  onChange: (typed: TypedTarget) => void;
}

/** Not drafts: an address may hold a password, which must not be kept in the browser. */
export function TargetFields({ status, typed, onChange }: TargetFieldsProps): ReactNode {
  const { remote, name } = status;

  return (
    <Disclosure title={`Remote: ${remote ?? 'origin'}${name ? `, as ${name}` : ''}`}>
      <Field
        optional
        label="Another remote"
        hint="One of the project’s remotes, or the address of a private repository. It is remembered."
      >
        <Input
          value={typed.remote}
          autoComplete="off"
          spellCheck={false}
          onChange={({ target }) => onChange({ ...typed, remote: target.value })}
        />
      </Field>
      <Field
        optional
        label="Another name"
        hint="Clones that use the same name share one ledger. At first it is git’s user.email."
      >
        <Input
          value={typed.name}
          autoComplete="off"
          spellCheck={false}
          onChange={({ target }) => onChange({ ...typed, name: target.value })}
        />
      </Field>
    </Disclosure>
  );
}
