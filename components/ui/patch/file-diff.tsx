import { useMemo, type ReactNode } from 'react';
import {
  Decoration,
  Diff,
  getChangeKey,
  Hunk,
  type GutterOptions,
  type ViewType,
} from 'react-diff-view';
import { coloursOf } from './colours';
import { placeOf, type PatchFile } from './files';
import 'react-diff-view/style/index.css';
import './file-diff.css';

export type LinePlace = ReturnType<typeof placeOf>;

interface FileDiffProps {
  file: PatchFile;
  view: ViewType;
  /** What to show beneath a line. */
  notesAt: (place: LinePlace) => ReactNode;
  onComment: (place: LinePlace) => void;
}

export function FileDiff({ file, view, notesAt, onComment }: FileDiffProps): ReactNode {
  const tokens = useMemo(() => coloursOf(file), [file]);
  if (file.hunks.length === 0) {
    return (
      <p className="text-muted px-4 py-3 text-sm">
        {file.binary ? 'A binary file is not shown.' : 'No lines changed.'}
      </p>
    );
  }

  const changes = file.hunks.flatMap((hunk) => hunk.changes);
  const widgets = Object.fromEntries(
    changes.map((change) => [getChangeKey(change), notesAt(placeOf(change))]),
  );

  function gutter({ change, side, renderDefault }: GutterOptions): ReactNode {
    const place = placeOf(change);
    if (place.removed !== (side === 'old')) return renderDefault();

    const label = `Comment on ${place.removed ? 'removed ' : ''}line ${place.line}`;
    return (
      <button
        type="button"
        aria-label={label}
        title={label}
        className="hover:text-accent w-full text-right hover:underline"
        onClick={() => onComment(place)}
      >
        {place.line}
      </button>
    );
  }

  return (
    <div className="@container overflow-x-auto">
      <Diff
        diffType={file.type}
        hunks={file.hunks}
        viewType={view}
        tokens={tokens}
        widgets={widgets}
        renderGutter={gutter}
        optimizeSelection
      >
        {(hunks) =>
          hunks.flatMap((hunk) => [
            <Decoration key={`above ${hunk.content}`}>{hunk.content}</Decoration>,
            <Hunk key={hunk.content} hunk={hunk} />,
          ])
        }
      </Diff>
    </div>
  );
}
