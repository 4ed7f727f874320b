import { expect, type Locator, type Page } from '@playwright/test';

/** How a test works the page, so that one flow can be run with the mouse and without it. */
export interface Hands {
  press(control: Locator): Promise<void>;
  type(field: Locator, text: string): Promise<void>;
  choose(radio: Locator): Promise<void>;
}

export const mouse: Hands = {
  press: (control) => control.click(),
  type: (field, text) => field.fill(text),
  choose: (radio) => radio.check(),
};

const MOST_KEYS = 120;

/** Reaches every control with Tab and the arrow keys, as someone without a pointer would. */
export function keyboard(page: Page): Hands {
  async function repeatUntil(key: string, target: Locator, selector: string) {
    await expect(target).toBeEnabled();
    for (let presses = 0; presses < MOST_KEYS; presses += 1) {
      if (await target.evaluate((element, wanted) => element.matches(wanted), selector)) return;
      await page.keyboard.press(key, { delay: 20 });
    }
    throw new Error(`${key} never reached ${target}.`);
  }

  return {
    async press(control) {
      await repeatUntil('Tab', control, ':focus');
      await page.keyboard.press('Enter');
    },
    async type(field, text) {
      await repeatUntil('Tab', field, ':focus');
      await page.keyboard.insertText(text);
    },
    async choose(radio) {
      await repeatUntil('Tab', radio, 'fieldset:has([type=radio]:focus) *');
      await repeatUntil('ArrowDown', radio, ':focus');
      await page.keyboard.press('Space');
    },
  };
}
