import { expect, test } from 'vitest';
import { LiveOutput } from './live-output';

test('one agent is shown as it speaks, and never shares a line with the job', () => {
  const output = new LiveOutput();
  const ada = output.join('Ada');

  ada.say('Rea');
  ada.say('ding');
  output.print('Checking\n');

  expect(output.text).toBe('Reading\nChecking\n');
});

test('several agents get whole lines under their names', () => {
  const output = new LiveOutput();
  const [ada, bob] = [output.join('Ada'), output.join('Bob')];

  ada.say('One ');
  bob.say('Two\nThr');
  ada.say('line\n');
  bob.say('ee');
  bob.leave();
  ada.say('Last\n');
  ada.leave();
  output.join('Primary').say('Alone');

  expect(output.text).toBe('[Bob] Two\n[Ada] One line\n[Bob] Three\n[Ada] Last\nAlone');
});

test('a flood keeps only its end, even if it has no line breaks', () => {
  const output = new LiveOutput();
  const [ada] = [output.join('Ada'), output.join('Bob')];

  for (let piece = 0; piece < 100; piece++) ada.say(`${'x'.repeat(5000)}${piece}`);

  expect(output.text).toHaveLength(64_000);
  expect(output.text.endsWith('x99\n')).toBe(true);
});
