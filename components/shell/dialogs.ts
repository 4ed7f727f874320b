import { useSyncExternalStore } from 'react';

/** The dialogs that belong to the whole workspace. One is open at a time. */
export type WorkspaceDialog =
  | 'newProblem'
  | 'challenge'
  | 'decideNow'
  | 'palette'
  | 'agents'
  | 'data'
  | 'sync'
  | 'about'
  | 'cancelAll'
  | 'redact';

let current: WorkspaceDialog | null = null;
const listeners = new Set<() => void>();

export function openDialog(dialog: WorkspaceDialog | null): void {
  current = dialog;
  for (const listener of listeners) listener();
}

export function closeDialog(): void {
  openDialog(null);
}

export function useWorkspaceDialog(): WorkspaceDialog | null {
  return useSyncExternalStore(subscribe, () => current);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
