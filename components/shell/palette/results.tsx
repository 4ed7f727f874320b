import { skipToken, useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { useTheme } from 'next-themes';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { STATE_LABELS } from '@/components/problem/labels';
import { useStartRun } from '@/components/problem/use-start-run';
import { problemHref, useProblemId } from '@/components/shell/navigation';
import { useNotificationsOn } from '@/components/shell/notifications/setting';
import { useProblemList } from '@/components/shell/tree/problem-list';
import { findProblems, textMatcher } from '@/components/shell/tree/search';
import { StateIcon } from '@/components/shell/tree/state-icon';
import { InlineCode } from '@/components/ui/inline-code';
import { shownState } from '@/machines/problem/shown-state';
import { groupClasses, itemClasses } from './classes';
import { workspaceCommands, type PaletteCommand } from './commands';
import { problemCommands } from './problem-commands';
import { TextHits } from './text-hits';

const RECENT_PROBLEMS = 5;
const FOUND_PROBLEMS = 20;

interface ResultsProps {
  query: string;
  onChoose: (run: () => void) => void;
}

/** Filters for itself, because cmdk would draw and score every one of 10,000 problems. */
export function Results({ query, onChoose }: ResultsProps): ReactNode {
  const router = useRouter();
  const { setTheme } = useTheme();
  const problems = useProblemList().data ?? [];
  const openId = useProblemId();
  const open = problems.find(({ id }) => id === openId);
  const detail = useQuery(
    useTRPC().problems.get.queryOptions(open ? { problemId: open.id } : skipToken),
  );
  const start = useStartRun(openId ?? 0);
  const propose = (): void => start.mutate({ propose: true });
  const notifies = useNotificationsOn();

  const matches = textMatcher(query);
  const found = query
    ? findProblems(problems, query, FOUND_PROBLEMS)
    : findProblems(
        problems.filter(({ id }) => id !== openId),
        '',
        RECENT_PROBLEMS,
      );

  function group(heading: string, commands: PaletteCommand[]): ReactNode {
    const shown = commands.filter(({ label, keywords = '' }) => matches(`${label} ${keywords}`));
    if (shown.length === 0) return null;

    return (
      <Command.Group key={heading} heading={heading} className={groupClasses}>
        {shown.map(({ label, icon: Icon, run }) => (
          <Command.Item
            key={label}
            value={label}
            onSelect={() => onChoose(typeof run === 'string' ? () => router.push(run) : run)}
            className={itemClasses}
          >
            <Icon aria-hidden className="text-faint" />
            {label}
          </Command.Item>
        ))}
      </Command.Group>
    );
  }

  const commands = [
    open && group(`Problem #${open.id}`, problemCommands(open.id, detail.data, propose)),
    group('Workspace', workspaceCommands(setTheme, notifies)),
  ];

  const problemGroup = found.length > 0 && (
    <Command.Group
      key="problems"
      heading={query ? 'Problems' : 'Recent problems'}
      className={groupClasses}
    >
      {found.map(({ id, title, ...problem }) => (
        <Command.Item
          key={id}
          value={`#${id}`}
          onSelect={() => onChoose(() => router.push(problemHref(id)))}
          className={itemClasses}
        >
          <span className="grid w-4 place-items-center">
            <StateIcon state={shownState(problem)} />
          </span>
          <span className="truncate">
            <InlineCode text={title} />
          </span>{' '}
          <span className="text-faint">#{id}</span>{' '}
          <span className="text-faint ml-auto shrink-0 text-xs">
            {STATE_LABELS[shownState(problem)].label}
          </span>
        </Command.Item>
      ))}
    </Command.Group>
  );

  const textHits = (
    <TextHits key="text" query={query} listed={found.map(({ id }) => id)} onChoose={onChoose} />
  );

  // Few commands match a word, but many problems may, and they would push those out of sight.
  return query ? [...commands, problemGroup, textHits] : [problemGroup, ...commands];
}
