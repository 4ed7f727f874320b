import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { plural } from '@/components/ui/format';

const SHOWN_PATHS = 20;

/** The ignored and oversized paths that a run changed in its copy, each to be copied over or not. */
export function KeptFiles({ sendingId, paths }: { sendingId: number; paths: string[] }): ReactNode {
  const more = paths.length - SHOWN_PATHS;

  return (
    <ul aria-label="Kept files" className="mt-1 space-y-1">
      {paths.slice(0, SHOWN_PATHS).map((path) => (
        <Kept key={path} sendingId={sendingId} name={path} paths={[path]} />
      ))}
      {more > 0 && (
        <Kept sendingId={sendingId} name={`${more} more`} paths={paths.slice(SHOWN_PATHS)} />
      )}
    </ul>
  );
}

function Kept({
  sendingId,
  name,
  paths,
}: {
  sendingId: number;
  name: string;
  paths: string[];
}): ReactNode {
  const {
    mutate,
    isPending,
    data: done,
  } = useMutation(useTRPC().sending.copyKeptFiles.mutationOptions());

  return (
    <li className="flex flex-wrap items-center gap-x-3">
      <span className="font-mono text-xs wrap-anywhere">{name}</span>
      {done ? (
        <span role="status" className="text-muted text-xs wrap-anywhere">
          {plural(done.copied, 'file')} copied.
          {done.replacedAreIn && ` Those of yours that were replaced are in ${done.replacedAreIn}.`}
          {done.left.length > 0 &&
            ` Left as you have it: ${plural(done.left.length, 'link or changed file', 'links or changed files')}. The agent’s are in ${done.keptIn}.`}
        </span>
      ) : (
        <Button
          size="sm"
          aria-label={`Copy over ${name}`}
          pending={isPending}
          onClick={() => mutate({ sendingId, paths })}
        >
          Copy over
        </Button>
      )}
    </li>
  );
}
