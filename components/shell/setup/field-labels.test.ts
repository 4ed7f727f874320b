import { expect, test } from 'vitest';
import { testLedger } from '@/server/testing/ledger';
import { withLabels } from './field-labels';

test.each([
  [{ cycleRounds: 4 }, 'Rounds per click'],
  [{ secondaryNames: ['ada', 'Ada'] }, 'Name'],
  [{ secondaryNames: ['ada', ' '] }, 'Name'],
  [{ primaryChat: 'x'.repeat(61) }, 'Name'],
  [{ reviewerLabels: { ada: 'x'.repeat(201) } }, 'Label'],
  [{ reviewerFocus: { 'a "b": c': 'x'.repeat(2001) } }, 'Focus'],
])('refusal %# names its field, and no key', async (values, label) => {
  const { person } = await testLedger();
  const { message } = await person.settings.updatePreferences({ values }).catch((error) => error);
  expect(withLabels(message)).toMatch(new RegExp(`^Not a valid setting: “${label}”: [^_]+$`));
});
