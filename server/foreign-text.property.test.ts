// Imports, replies, ADRs, agents' streams and search queries have such tests beside their readers.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readBundle } from '@/server/bundles/read';
import { replayBundle } from '@/server/bundles/replay';
import { receiveReports } from '@/server/telemetry/receive';
import { readSettings } from './config/settings';
import { readAnalysis } from '@/server/reading/proposals/read-analysis';
import { readFinal } from '@/server/reading/proposals/read-final';
import { readDay } from './memory/days';
import { checkQuotes } from './problems/quotes/check-quotes';
import { withScratchLedger } from './scratch-ledger';
import { otlpLogs, toolDecision } from './testing/claude-reports';
import { bareRemote, cloneOf, exchange, REF } from './testing/clones';
import { tempFolder, tempProject, writeFiles } from './testing/folders';
import { gitIn } from './testing/git';
import { analysedProblem, testLedger } from './testing/ledger';
import { anyText, isRefused, jsonLines, recordsIn, savedAnyhow } from './testing/mutations';
import { withBytesChanged, withValuesChanged } from './testing/mutations';
import { SAMPLE_FILES, SAMPLE_FINAL, sampleAnalysis, WORKER_SOURCE } from './testing/samples';
import { writeSettings } from './testing/settings';

const forAll = (arbitrary, numRuns, check) =>
  fc.assert(
    fc.asyncProperty(arbitrary, async (value) => void (await check(value))),
    { seed: 1, numRuns, endOnFailure: true },
  );

const damaged = (...records) =>
  fc.oneof(
    { arbitrary: withValuesChanged(records), weight: 4 },
    withBytesChanged(jsonLines(records)),
    anyText,
  );

describe.each([
  ['an analysis', readAnalysis, sampleAnalysis()],
  ['a final proposal', readFinal, SAMPLE_FINAL],
])('%s', (_, read, sample) => {
  test('reads the same however it was saved', () =>
    forAll(savedAnyhow([sample]), 30, (text) => {
      expect(read(text)).toEqual(read(JSON.stringify(sample)));
    }));

  test('is read, or has a cause why not, however it was damaged', () =>
    forAll(damaged(sample), 400, (text) => {
      const reading = read(String(text));
      expect(reading.ok ? reading.value : reading.cause).toBeTruthy();
    }));
});

test('a damaged analysis that is read can also be stored and shown', async () => {
  const { person } = await testLedger();
  const problemId = await analysedProblem(person);

  await forAll(withValuesChanged([sampleAnalysis()]), 20, async (text) => {
    await person.primary.copyPrompt({ problemId, stage: 'analyse' });
    await isRefused(() => person.primary.pasteAnswer({ problemId, stage: 'analyse', text }));
    expect((await person.problems.get({ problemId })).analysis).not.toBeNull();
  });
});

describe('a quote', () => {
  test('gets a result, whatever it and its source are', async () => {
    const folder = tempFolder(SAMPLE_FILES);
    const source = fc.oneof(anyText, withBytesChanged('src/worker.js:2-3').map(String));
    const quote = fc.oneof(anyText, withBytesChanged(WORKER_SOURCE).map(String));

    await forAll(fc.record({ quote, source }), 300, async (given) => {
      const [{ check }] = await checkQuotes(folder, [given]);
      expect(check.detail).toMatch(/\w/);
      expect([null, 1, 2, 3, 4]).toContain(check.line);
    });
  });

  test('is checked even when it is huge, and nearly matches everywhere', async () => {
    const folder = tempFolder({ 'a.txt': `${'ab '.repeat(300_000)}cd` });
    const quotes = [
      `ab${'\n'.repeat(500_000)}cd`,
      `${'ab '.repeat(100_000)}a`,
      'ab...'.repeat(100_000),
    ];

    const checked = await checkQuotes(
      folder,
      quotes.map((quote) => ({ quote, source: 'a.txt' })),
    );
    expect(checked.map(({ check }) => check.result)).toEqual(['verified', 'notFound', 'notFound']);
  });

  test('is found on its line however the file was saved', () => {
    const folder = tempFolder();
    const saved = fc.tuple(
      fc.constantFrom('', '\ufeff'),
      fc.constantFrom('\n', '\r\n', '\r', ' \n'),
      fc.constantFrom('\t', '    '),
    );
    const quote = { quote: 'await mailer.send(order);\nawait markDone', source: 'a.js:2' };

    return forAll(saved, 30, async ([start, ending, indent]) => {
      const text = WORKER_SOURCE.replaceAll('  ', indent).replaceAll('\n', ending);
      writeFiles(folder, { 'a.js': start + text });
      const [{ check }] = await checkQuotes(folder, [quote]);
      expect(check).toMatchObject({ result: 'verified', line: 2 });
    });
  });
});

test('a typed date is a real day, or has a fault', () => {
  const words = 'in|next|last|ago|2|31|99999999999|2027|Feb|March|weeks|years|d|Friday|-|/|.| | ';
  const phrase = fc.string({ unit: fc.constantFrom(...words.split('|')) });

  return forAll(fc.oneof(phrase, anyText), 500, async (typed) => {
    const { day, fault } = await readDay(typed, new Date(2026, 11, 25));
    if (day === null) expect(fault).toMatch(/is not a date|is ambiguous/);
    else expect(new Date(day).toISOString().slice(0, 10)).toBe(day);
  });
});

describe('a settings file', () => {
  const sample = {
    primary_name: 'claude',
    primary_command: 'claude -p',
    secondary_names: ['codex', 'chat'],
    secondary_commands: { codex: 'codex exec -' },
    runner_confirmed: ['codex exec -'],
    models: [{ key: 'fast', agent: 'claude', args: ['--model', 'haiku'] }],
    anonymous_reviewers: false,
  };

  test('reads the same however it was saved', async () => {
    const project = tempProject();
    writeSettings(project, 'project', sample);
    const expected = readSettings(project);

    await forAll(savedAnyhow([sample]), 30, (text) => {
      writeSettings(project, 'project', text);
      expect(readSettings(project)).toEqual(expected);
    });
  });

  test('is shown, or refused with its cause, however it was damaged', async () => {
    const { project, person } = await testLedger();
    const file = writeSettings(project, 'project', sample);

    await forAll(damaged(sample), 200, async (text) => {
      writeFileSync(file, text);
      await isRefused(() => person.settings.setup());
    });
  });
});

test('a damaged OTLP report is stored or refused', async () => {
  const ledger = await testLedger();
  const report = otlpLogs(toolDecision({ command: 'npm test' }));

  await forAll(withValuesChanged([report]), 200, (text) =>
    isRefused(() => receiveReports(ledger, JSON.parse(text.trim() || 'null'))),
  );
});

test('a bundle replays as it was signed or not at all', async () => {
  const { person } = await testLedger();
  const { bundle } = await person.bundles.create({ problemId: await analysedProblem(person) });
  const file = path.join(tempFolder(), 'bundle.json');

  async function replay(text) {
    writeFileSync(file, text);
    const read = await readBundle(file);
    return withScratchLedger(({ store }) => replayBundle(store, read));
  }
  const expected = await replay(JSON.stringify(bundle));

  await forAll(savedAnyhow([bundle]), 4, async (text) => {
    expect(await replay(text)).toEqual(expected);
  });
  await forAll(damaged(bundle), 30, (text) =>
    isRefused(async () => expect(await replay(text)).toEqual(expected)),
  );
});

test('a damaged segment on a remote is taken whole or not at all', async () => {
  const remote = bareRemote();
  const [writer, reader] = [await cloneOf(remote), await cloneOf(remote)];
  await analysedProblem(writer.person);
  await exchange(writer);

  const checkout = writer.project.root;
  gitIn(checkout, 'fetch', '--quiet', 'origin', REF);
  gitIn(checkout, 'checkout', '--quiet', 'FETCH_HEAD');
  const segment = gitIn(checkout, 'ls-files', 'events');
  const records = recordsIn(gitIn(checkout, 'show', `HEAD:${segment}`));

  function publish(text) {
    writeFiles(checkout, { [segment]: text });
    gitIn(checkout, '-c', 'user.name=Ada', 'commit', '-qam', 'Edit', '--amend');
    gitIn(checkout, 'push', '--quiet', '--force', 'origin', `HEAD:${REF}`);
  }

  await forAll(damaged(...records), 12, async (text) => {
    publish(text);
    const before = await reader.store.head();
    if (await isRefused(() => exchange(reader))) expect(await reader.store.head()).toBe(before);
  });

  publish(`\ufeff${jsonLines(records).replaceAll('\n', '\r\n\r\n')}`);
  await exchange(reader);
  expect(await reader.person.problems.list()).toEqual(await writer.person.problems.list());
});
