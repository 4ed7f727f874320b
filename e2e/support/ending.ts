import type { Locator } from '@playwright/test';

/** Unfolds the exact text in the dialog that approves or sends. */
export async function exactBrief(dialog: Locator): Promise<Locator> {
  await dialog.getByRole('button', { name: 'Exact text' }).click();
  return dialog.getByRole('group', { name: 'brief', exact: true });
}
