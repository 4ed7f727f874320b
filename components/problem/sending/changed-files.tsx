import type { ReactNode } from 'react';
import { plural } from '@/components/ui/format';
import type { Sending } from './types';

type ChangedFile = NonNullable<Sending['changes']>['files'][number];

const SHOWN_FILES = 500;
const CHANGES = {
  added: 'new',
  modified: '',
  deleted: 'deleted',
  modeChanged: 'mode',
  kindChanged: 'kind',
};

export function ChangedFiles({
  sending,
  onOpen,
}: {
  sending: Sending;
  onOpen: (path: string) => void;
}): ReactNode {
  const files = sending.changes?.files ?? [];

  return (
    <ul aria-label="Changed files" className="divide-y overflow-hidden rounded-lg border text-xs/5">
      {files.slice(0, SHOWN_FILES).map((file) => (
        <li key={file.path}>
          <button
            type="button"
            disabled={!file.inDiff}
            onClick={() => onOpen(file.path)}
            className="enabled:hover:bg-subtle flex w-full items-baseline gap-2 px-3 py-1 text-left -outline-offset-2"
          >
            <span className="min-w-0 flex-1">
              <span className="font-mono wrap-anywhere">{file.path}</span>{' '}
              <span className="text-faint">{factsOn(file)}</span>
            </span>
            {Boolean(file.lines?.added) && (
              <span className="text-success tabular-nums">+{file.lines?.added}</span>
            )}
            {Boolean(file.lines?.removed) && (
              <span className="text-danger tabular-nums">−{file.lines?.removed}</span>
            )}
          </button>
        </li>
      ))}
      {files.length > SHOWN_FILES && (
        <li className="text-muted px-3 py-1">
          and {plural(files.length - SHOWN_FILES, 'more file')}
        </li>
      )}
    </ul>
  );
}

function factsOn({ change, generated, withheld, inDiff }: ChangedFile): string {
  const unshown = withheld ? `${withheld}, so not recorded` : 'too large to record';
  return [CHANGES[change], generated && 'generated', !inDiff && unshown].filter(Boolean).join(', ');
}
