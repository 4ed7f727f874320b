import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { limits } from '@/server/limits';
import { tempFolder } from '@/server/testing/folders';
import { GO_EXPORT, goSample, writeGoDatabase } from '@/server/testing/go-ledger';
import { analysedProblem, approveShown, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import type { TestLedger } from '@/server/testing/ledger';
import { samplePoint } from '@/server/testing/samples';
import { allTables } from '@/server/testing/tables';
import { exported, importText, transfer } from '@/server/testing/transfer';
import expected from '../fixtures/dlg-export.expected.json';
import { goLedgerFile } from './beside';
import { GO_STATUS } from './rows/status';
import type { GoRows } from './tables';

const AT = '2026-11-11T10:00:00+00:00';

function sampleWith(change: (tables: GoRows) => unknown) {
  const sample = goSample();
  change(sample.tables);
  return JSON.stringify(sample);
}

/** Ends the first problem's history just after the contribution with this id. */
function debateUpTo(lastId: number) {
  return sampleWith((tables) => {
    tables.contributions = tables.contributions.filter(({ id }) => id <= lastId);
    tables.selections = [];
    tables.approvals = [];
  });
}

async function imported(text = readFileSync(GO_EXPORT, 'utf8')) {
  const ledger = await testLedger({ secondary_names: ['gemini', 'codex'] });
  await importText(ledger, text);
  return ledger;
}

/** What the Go program would say of each problem, worked out from our own views. */
async function counts({ person }: TestLedger) {
  const entries = [];
  for (const { id, parentId, state, openDisagreements } of await person.problems.list()) {
    const { board, rounds, analysis, unprocessed } = await person.problems.get({ problemId: id });
    entries.push([
      id,
      {
        status: GO_STATUS[state],
        parent_id: parentId,
        round: rounds.length,
        points: board.length,
        settled: board.filter(({ settled }) => settled).length,
        disputed: board.filter(({ status }) => status === 'disputed').length,
        unanswered_questions: analysis?.questions.filter(({ answer }) => !answer).length ?? 0,
        new_replies: unprocessed.replies,
        open_disagreements: openDisagreements,
      },
    ]);
  }
  return Object.fromEntries(entries);
}

async function goTablesOf(ledger: TestLedger): Promise<GoRows> {
  return JSON.parse(await exported(ledger, 'dlg')).tables;
}

describe('what an import keeps', () => {
  test('statuses, board counts, ids, times and costs', async () => {
    const ledger = await imported();
    expect(await counts(ledger)).toEqual(expected);

    const problem = await ledger.person.problems.get({ problemId: 1 });
    expect(problem).toMatchObject({
      createdAt: '2026-11-10T09:04:42.000Z',
      answers: [{ id: 4, text: 'Thirty seconds at most', pointKeys: ['P2'] }],
      replies: [
        { id: 7, source: 'pasted' },
        { id: 9, source: 'runner' },
      ],
      approval: { note: 'Ship behind a flag.', sentAt: '2026-11-10T09:21:35.000Z' },
      unreadOutput: null,
      changesSinceApproval: null,
    });
    expect(problem.board[2].ruling).toMatchObject({ side: 'reviewer', reviewer: 'gemini' });

    const { total } = await ledger.person.usage.summary({ problemId: 1 });
    expect(total).toMatchObject({ runs: 5, costUsd: expect.closeTo(1.97), inputTokens: 15_600 });
  });

  test('every text, through an export in the same format and a second import', async () => {
    const source = goSample().tables;
    const first = await imported();
    const second = await testLedger();
    await transfer(first, second, 'dlg');

    const tables = await goTablesOf(second);
    for (const name of [
      'problems',
      'alternatives',
      'evidence',
      'disagreements',
      'selections',
      'approvals',
    ]) {
      expect(tables[name], name).toEqual(source[name]);
    }
    const words = ({ contributions }: GoRows) =>
      contributions
        .map(({ id, kind, author, body, created_at }) => [
          kind === 'implementation' ? Infinity : id,
          [kind, author, created_at],
          kind === 'analysis' || kind === 'handoff' ? JSON.parse(body) : body,
        ])
        .sort(([a], [b]) => a - b);
    expect(words(tables)).toEqual(words(source));

    expect(await counts(second)).toEqual(expected);
    expect((await second.person.usage.summary({ problemId: 1 })).total.costUsd).toBeCloseTo(1.97);
  });

  test('no setting, command or path', async () => {
    const ledger = await imported();
    const everything = JSON.stringify(allTables(ledger.project.ledgerFile));
    expect(everything).not.toMatch(/claude -p|codex exec|\/home\/dana|sess-a1/);
  });

  test.each([
    [3, { round: 1, settled: 0, disputed: 0, unanswered_questions: 1, new_replies: 0 }],
    [9, { round: 1, settled: 1, disputed: 0, unanswered_questions: 0, new_replies: 2 }],
    [12, { round: 2, settled: 2, disputed: 1, unanswered_questions: 0, new_replies: 0 }],
  ])('the board of a debate that stopped after contribution %i', async (lastId, board) => {
    const found = await counts(await imported(debateUpTo(lastId)));
    expect(found[1]).toMatchObject({ ...board, points: 3, open_disagreements: 0 });
  });

  test('an approval, whatever was ruled or proposed after it', async () => {
    const ledger = await imported(
      sampleWith(({ approvals, contributions, alternatives }) => {
        approvals[0].sent_at = null;
        contributions.push({
          ...contributions[0],
          id: 20,
          created_at: AT,
          body: 'Ruling on [P1] Use a lock',
        });
        alternatives.push({ ...alternatives[1], id: 9, created_at: AT, title: 'Use a lock' });
      }),
    );
    expect(await ledger.person.problems.get({ problemId: 1 })).toMatchObject({
      state: 'approved',
      changesSinceApproval: { newerFinalId: 9 },
    });
  });

  test.each([
    ['a later event, at an earlier time', 1, -1000, 9],
    ['an earlier event, at a later time', -1, 1000, null],
    ['no event, at the same time', 0, 0, null],
    ['no event, at a later time', 0, 1000, 9],
  ])('whether a final proposal is newer than the approval, with %s', async (_, order, ms, id) => {
    const ledger = await imported(
      sampleWith(({ approvals: [approval], alternatives, events }) => {
        approval.sent_at = null;
        const ts = new Date(Date.parse(approval.created_at) + ms).toISOString();
        alternatives.push({ ...alternatives[1], id: 9, created_at: ts, title: 'Use a lock' });

        const event = (id: number, action: string, detail: object) => ({
          id,
          ts,
          actor: 'user',
          action,
          problem_id: 1,
          detail: JSON.stringify(detail),
        });
        if (order === 0) return;
        events.push(
          event(900, 'approve', { approval_id: approval.id }),
          event(900 + order, 'add_alternative', { alternative_id: 9 }),
        );
      }),
    );
    const { changesSinceApproval } = await ledger.person.problems.get({ problemId: 1 });
    expect(changesSinceApproval?.newerFinalId ?? null).toBe(id);
  });

  test('a selection whose alternative was deleted, and a ruling on a point that has gone', async () => {
    const ledger = await imported(
      sampleWith(({ selections, contributions }) => {
        selections[1].alternative_id = 77;
        contributions.push({ ...contributions[0], id: 20, body: 'Ruling on [P9] Old news' });
      }),
    );
    expect(await counts(ledger)).toEqual(expected);
    expect((await ledger.person.problems.get({ problemId: 2 })).alternatives).toHaveLength(2);
    expect((await ledger.person.problems.get({ problemId: 1 })).notes[1].body).toContain(
      'Old news',
    );
  });
});

describe('importing', () => {
  test('twice adds nothing, and says when the source has gone on', async () => {
    const ledger = await imported();
    const before = allTables(ledger.project.ledgerFile);

    const again = await ledger.person.data.import({ file: GO_EXPORT });
    expect(again).toMatchObject({ eventsAdded: 0, unchanged: 4, warnings: [] });

    const grown = sampleWith(({ contributions, problems }) => {
      problems[0].title = 'Renamed';
      contributions.push({ ...contributions[0], id: 20 });
    });
    expect((await importText(ledger, grown)).warnings).toEqual([
      expect.stringContaining('Problem 1 '),
    ]);
    expect(allTables(ledger.project.ledgerFile)).toEqual(before);
  });

  test('gives new numbers in a ledger that has problems', async () => {
    const ledger = await testLedger();
    await analysedProblem(ledger.person);

    const { added } = await ledger.person.data.import({ file: GO_EXPORT });
    expect(added.map(({ id, sourceId }) => [sourceId, id])).toEqual([
      [1, 2],
      [2, 3],
      [3, 4],
      [4, 5],
    ]);
    expect(await counts(ledger)).toMatchObject({ 2: expected[1], 3: { parent_id: 2 } });
  });

  test('as a dry run reports the same and keeps nothing; without a key it is refused', async () => {
    const { person, agent, project } = await testLedger();
    const before = allTables(project.ledgerFile);

    const preview = await person.data.import({ file: GO_EXPORT, dryRun: true });
    expect(allTables(project.ledgerFile)).toEqual(before);
    await expect(agent.data.import({ file: GO_EXPORT })).rejects.toThrow('Only the person');
    expect(await person.data.import({ file: GO_EXPORT })).toEqual({ ...preview, dryRun: false });
  });

  test('is the same with a byte-order mark and CRLF', async () => {
    const text = `\uFEFF${JSON.stringify(goSample(), null, 2).replaceAll('\n', '\r\n')}`;
    expect(await counts(await imported(text))).toEqual(expected);
  });

  test.each([false, true])(
    'a ledger.db (old: %s) leaves it untouched, and ends the offer',
    async (old) => {
      const ledger = await testLedger();
      const { person, project } = ledger;
      const file = goLedgerFile(project);
      expect(await person.data.goLedger()).toBeNull();

      writeGoDatabase(file, { old });
      const bytes = readFileSync(file);
      expect(await person.data.goLedger()).toEqual({ file, problems: 4 });

      await person.data.importGoLedger({});
      expect(await counts(ledger)).toEqual(expected);
      expect(await person.data.goLedger()).toBeNull();
      expect((await person.data.import({ file: GO_EXPORT })).eventsAdded).toBe(0);
      expect(readFileSync(file).equals(bytes)).toBe(true);
      expect(
        readdirSync(project.ledgerFolder).filter((name) => name.startsWith('ledger.db')),
      ).toEqual(['ledger.db']);
    },
  );
});

describe('refusing', () => {
  const chain = (length: number) => (tables: GoRows) => {
    for (let id = 5; id < 4 + length; id++)
      tables.problems.push({ ...tables.problems[3], id, parent_id: id - 1 });
  };

  test.each<[string, string | Buffer]>([
    ['Row 1 of problems is its own ancestor', sampleWith((t) => (t.problems[0].parent_id = 2))],
    ['Row 3 of problems is its own ancestor', sampleWith((t) => (t.problems[2].parent_id = 3))],
    [
      'Row 2 of problems names a parent that is missing',
      sampleWith((t) => (t.problems[1].parent_id = 9)),
    ],
    ['Row 36 of problems is nested more than 32 deep', sampleWith(chain(33))],
    [
      'Row 2 of evidence has alternative_id 99',
      sampleWith((t) => (t.evidence[1].alternative_id = 99)),
    ],
    [
      'Row 1 of approvals has selection_id 3, which belongs to another',
      sampleWith((t) => (t.approvals[0].selection_id = 3)),
    ],
    ['Two rows of alternatives have the id 1', sampleWith((t) => (t.alternatives[1].id = 1))],
    [
      'tables.problems[3].created_at: must be a time',
      sampleWith((t) => (t.problems[3].created_at = 'today')),
    ],
    [
      'cut off or is not JSON (it ends after 9000 bytes)',
      readFileSync(GO_EXPORT).subarray(0, 9000),
    ],
    ['not UTF-8', Buffer.from('{}', 'utf16le')],
    ['not an export', '{"rows":[]}'],
    ['only format 1 is known', JSON.stringify({ ...goSample(), format: 2 })],
    ['The file is empty', '\r\n'],
  ])('%s', async (message, text) => {
    const ledger = await testLedger();
    await expect(importText(ledger, text)).rejects.toThrow(message);
    expect(await ledger.store.head()).toBe(0);
  });

  test('a file over the limit, and a database that is not the Go program’s', async () => {
    const { person, project } = await testLedger();
    const file = path.join(tempFolder(), 'ledger.db');
    writeGoDatabase(file);

    truncateSync(file, 6000);
    await expect(person.data.import({ file })).rejects.toThrow('could not be read');
    truncateSync(file, limits.foreignImportBytes + 1);
    await expect(person.data.import({ file })).rejects.toThrow('limit of 64 MiB');
    await expect(person.data.import({ file: project.ledgerFile })).rejects.toThrow('not the Go');
  });
});

describe('afterwards', () => {
  const points = ['Dedupe mechanism', 'Poll interval', 'Retry limit'].map((topic, index) =>
    samplePoint(`P${index + 1}`, topic, `A new position on ${topic}`),
  );

  test('the debate goes on, and an imported objection stands until its reviewer withdraws it', async () => {
    const { person } = await imported(debateUpTo(9));
    const problemId = 1;
    const statuses = async () =>
      (await person.problems.get({ problemId })).board.map(({ status }) => status);

    await pasteAnalysis(person, problemId, { points });
    expect(await statuses()).toEqual(['open', 'decided', 'disputed']);

    for (const [reviewer, outcome] of [
      ['codex', 'disputed'],
      ['gemini', 'agreed'],
    ]) {
      const { text } = await person.reviews.copyHandoff({ problemId, reviewer });
      expect(text).toContain('A new position on Retry limit');
      await person.reviews.addReply({
        problemId,
        reviewer,
        body: '[P1] AGREE: yes\n[P3] AGREE: yes',
      });
      expect(await statuses()).toEqual(['agreed', 'decided', outcome]);
    }
  });

  test('a question can be answered', async () => {
    const { person } = await imported(debateUpTo(3));
    const [{ id: questionId }] = (await person.problems.get({ problemId: 1 })).analysis.questions;

    await person.primary.answerQuestion({ problemId: 1, questionId, answer: 'Never' });
    expect((await person.problems.get({ problemId: 1 })).nextStep).toBe('reanalyse');
  });

  test('a disagreement can be closed, and reaches the brief that is approved and sent', async () => {
    const { person } = await imported();
    const problemId = 4;
    await person.decisions.select({ problemId, alternativeId: 6, rationale: 'One database.' });
    expect(
      (await person.decisions.previewApproval({ problemId })).openImportedDisagreements,
    ).toHaveLength(1);

    await person.board.resolve({ disagreementId: 3, resolution: 'accept' });
    const { digest } = await approveShown(person, problemId);
    const { text } = await person.sending.copyBrief({ problemIds: [problemId], digest });
    expect(text).toMatch(/Objection accepted.*Trigrams rank short queries poorly/s);
  });

  test('an imported approval is sent only once its brief has been shown here', async () => {
    const { person } = await imported(sampleWith(({ approvals }) => (approvals[0].sent_at = null)));
    const problemIds = [1];
    await expect(person.compat.implement({ problemIds })).rejects.toThrow(
      'came from another ledger',
    );

    const { digest, problems } = await person.sending.preview({ problemIds });
    expect(problems[0].approvedElsewhere).toBe(true);
    expect((await person.sending.copyBrief({ problemIds, digest })).text).toContain(
      'Ship behind a flag.',
    );
  });
});

describe('the Go format of a ledger made here', () => {
  test('gives the Go program our statuses and board, and no ruling that the person did not make', async () => {
    const ledger = await testLedger({ secondary_names: ['gemini'] });
    const { person, agent } = ledger;
    const problemId = await analysedProblem(person);
    const body = '[K1] AGREE: sound\n[K2] DISAGREE: too slow\nNEW: Nobody is paged.';
    await person.reviews.addReply({ problemId, reviewer: 'gemini', body });
    await agent.problems.addNote({ problemId, body: 'Ruling on [K2] do as I say' });

    const { alternativeId } = await person.alternatives.add({ problemId, title: 'Outbox' });
    await person.decisions.select({ problemId, alternativeId, rationale: 'Simple.' });
    await approveShown(person, problemId);
    await person.problems.edit({ problemId, context: 'This makes the approval stale.' });

    const copy = await testLedger();
    await transfer(ledger, copy, 'dlg');
    expect(await counts(copy)).toEqual(await counts(ledger));
    expect((await counts(copy))[1]).toMatchObject({ status: 'selected', points: 3, disputed: 1 });
    expect((await transfer(ledger, ledger, 'dlg')).eventsAdded).toBe(0);
  });
});
