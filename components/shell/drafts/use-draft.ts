import { useSyncExternalStore } from 'react';
import { useLedgerInfo } from '@/components/api/ledger-info';
import { isUnstored, readDraft, removeDraft, subscribeToDrafts, writeDraft } from './draft-store';

export interface Draft {
  label: string;
  text: string;
  /** The text differs from what the ledger holds. */
  unsaved: boolean;
  /** The browser refused to store the text, so a reload would lose it. */
  storageFailed: boolean;
  setText: (text: string) => void;
  /** For an explicit Discard. To clear a draft after saving it, use `saveDrafts`. */
  discard: () => void;
  /** Clears the draft unless it has been edited since this render. */
  markSaved: () => void;
}

/**
 * Text that is kept in the browser until it is saved.
 *
 * @param field A stable name within the problem, such as `note` or `answer:${questionUid}`.
 * @param label Names the draft under Browser drafts, and its field unless that has its own label.
 * @param savedText What the ledger holds, when the field edits something that exists.
 */
export function useDraft(
  problemId: number | null,
  field: string,
  label: string,
  savedText = '',
): Draft {
  const { ledgerId } = useLedgerInfo();
  const address = { ledgerId, problemId, field };

  const draftText = useSyncExternalStore(subscribeToDrafts, () => readDraft(address)?.text);
  const storageFailed = useSyncExternalStore(subscribeToDrafts, () => isUnstored(address));
  const text = draftText ?? savedText;

  return {
    label,
    text,
    unsaved: text !== savedText,
    storageFailed,
    setText(next) {
      if (next === savedText) removeDraft(address);
      else writeDraft({ ...address, label, text: next, editedAt: Date.now() });
    },
    discard: () => removeDraft(address),
    markSaved() {
      if (readDraft(address)?.text === text) removeDraft(address);
    },
  };
}

/**
 * Clears the drafts once the save succeeds, even if their component has gone by then:
 * `void saveDrafts([note], addNote.mutateAsync({ problemId, text: note.text }))`.
 * It resolves to whether they were saved and never rejects, as the mutation shows its own failure.
 */
export async function saveDrafts(drafts: Draft[], saving: Promise<unknown>): Promise<boolean> {
  try {
    await saving;
  } catch {
    return false;
  }

  for (const draft of drafts) draft.markSaved();
  return true;
}
