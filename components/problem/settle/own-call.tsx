import { useState, type ReactNode } from 'react';
import { DraftTextarea } from '@/components/shell/drafts/draft-fields';
import type { Draft } from '@/components/shell/drafts/use-draft';
import { ChoiceRow, type Act } from './choice-row';
import type { OnSettled, Settled } from './settled';

/** `text` is what the person has written, if anything. */
type WithWords = (text: string) => Promise<Settled>;

interface OwnCallProps {
  label: string;
  draft: Draft;
  sides: { label: string; isAdvised?: boolean; act: WithWords }[];
  own: WithWords;
  more: Act[];
  revision?: string;
  onSettled: OnSettled;
}

/** A row of sides, and a field that opens in place: for the person's own call, or a note on a side. */
export function ChoicesWithOwnCall({ draft, sides, own, ...row }: OwnCallProps): ReactNode {
  const [wasOpened, setWasOpened] = useState(false);
  const isOpen = wasOpened || draft.unsaved;

  const saving = (act: WithWords, text: string) => async (): Promise<Settled> => {
    const settled = await act(text);
    draft.markSaved();
    setWasOpened(false);
    return settled;
  };
  const note = draft.unsaved ? draft.text.trim() : '';
  const isEmpty = !draft.text.trim() || draft.savedSince !== null;

  return (
    <form onSubmit={(event) => event.preventDefault()} className="space-y-2">
      {isOpen && (
        <DraftTextarea
          draft={draft}
          label="Your own words"
          hint={sides.length > 0 && 'Save them as your call, or take a side to add them to it.'}
          minRows={2}
          autoFocus={wasOpened}
          onFocus={() => setWasOpened(true)}
        />
      )}
      <ChoiceRow
        {...row}
        choices={[
          ...sides.map((side) => ({
            ...side,
            isAdvised: side.isAdvised && !isOpen,
            act: saving(side.act, note),
          })),
          isOpen
            ? { label: 'Save my call', saves: { isEmpty }, act: saving(own, draft.text) }
            : { label: 'Own words', opensField: () => setWasOpened(true) },
        ]}
      />
    </form>
  );
}
