import { expect, type Page } from '@playwright/test';
import type { Sandbox } from '../support/sandbox';
import type { TestServer } from '../support/server';
import type { Wording } from './workspace';

interface Tour {
  page: Page;
  sandbox: Sandbox;
  server: TestServer;
  wording: Wording;
}

export type Guide = ReturnType<typeof guideFor>;

/** The ways of getting about the workspace. */
export function guideFor(tour: Tour) {
  const { page, server, wording } = tour;
  const dialog = page.getByRole('dialog');
  const press = (name: string | RegExp) =>
    page.getByRole('button', { name, exact: true }).first().click();
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  const type = (label: string, plain: string) =>
    dialog.getByLabel(label, { exact: true }).fill(wording.text(plain));

  async function closeDialog() {
    if (await dialog.isVisible()) await press('Close dialog');
    await expect(dialog).toBeHidden();
  }

  async function openDialog(button: string | RegExp) {
    await closeDialog();
    await press(button);
    await dialog.waitFor();
  }

  async function go(problemId: number, query: string) {
    await page.goto(`${server.url}/problems/${problemId}?${query}`);
    await page.getByRole('tabpanel', { includeHidden: true }).first().waitFor();
  }

  async function goHome() {
    await page.getByRole('link', { name: 'Home' }).click();
    await page.getByRole('region', { name: 'Recent decisions' }).waitFor();
  }

  return { ...tour, dialog, press, tab, type, closeDialog, openDialog, go, goHome };
}
