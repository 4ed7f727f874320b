import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Plus, Undo2, X } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { BoundedList, useBounded } from '@/components/home/bounded-list';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { ErrorNotice } from '@/components/ui/error-notice';
import { IconButton } from '@/components/ui/icon-button';
import { Input } from '@/components/ui/input';
import { Section } from '@/components/ui/section';
import { memoryHref } from './address';

interface Entry {
  path: string;
  note: string;
  isTakenOut: boolean;
  onToggle: () => void;
}

/** The code that a record governs, to which the person adds and from which they take. */
export function GovernedCode({ id }: { id: string }): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const query = useQuery(trpc.code.paths.queryOptions({ id }));
  const [typed, setTyped] = useState('');
  const { mutate, error } = useMutation(
    trpc.code.govern.mutationOptions({
      meta: { inlineError: true },
      onSuccess(_result, { add }) {
        setTyped((now) => (add?.includes(now) ? '' : now));
        void queryClient.invalidateQueries(trpc.drift.pathFilter());
      },
    }),
  );

  return (
    <Section
      title="Code that it governs"
      description="Your agent is told of the decision when it reads or edits these."
      className="max-w-3xl"
    >
      <QueryView query={query}>
        {({ governed, removed }) => (
          <Entries
            entries={[
              ...governed.map(({ path, recordedAs, grounds, note }) => {
                // An addition is taken back by the name that it was made with.
                const remove = [grounds.join() === 'added' ? recordedAs : path];
                const onToggle = (): void => mutate({ id, remove });
                return { path, note, isTakenOut: false, onToggle };
              }),
              ...removed.map((path) => {
                const onToggle = (): void => mutate({ id, restore: [path] });
                return { path, note: 'taken out', isTakenOut: true, onToggle };
              }),
            ]}
          />
        )}
      </QueryView>
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          mutate({ id, add: [typed] });
        }}
      >
        <Input
          aria-label="A file, a folder or a glob to govern"
          placeholder="src/cart or db/**/*.sql"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" icon={Plus} disabled={typed.trim() === ''}>
          Add
        </Button>
      </form>
      <ErrorNotice error={error} />
    </Section>
  );
}

function Entries({ entries }: { entries: Entry[] }): ReactNode {
  const list = useBounded(entries, 8);
  if (entries.length === 0) return null;

  return (
    <BoundedList list={list}>
      {({ path, note, isTakenOut, onToggle }) => (
        <li
          key={`${isTakenOut} ${path}`}
          className="flex items-center gap-2 py-1 pr-2 pl-4 text-sm"
        >
          <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
            <Link
              href={memoryHref({ tab: 'code', path })}
              className={cn(
                'font-mono text-xs wrap-anywhere',
                isTakenOut ? 'text-muted line-through' : 'link',
              )}
            >
              {path}
            </Link>
            <span className="text-faint text-xs wrap-anywhere">{note}</span>
          </div>
          <IconButton
            size="sm"
            icon={isTakenOut ? Undo2 : X}
            label={`${isTakenOut ? 'Put back' : 'Take out'} ${path}`}
            onClick={onToggle}
          />
        </li>
      )}
    </BoundedList>
  );
}
