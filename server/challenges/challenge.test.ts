import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { gitIn } from '@/server/testing/git';
import { approveShown, scriptedTeam } from '@/server/testing/ledger';
import { REVISED_PLAN, SAMPLE_PLAN, sampleAnalysis } from '@/server/testing/samples';
import { ADA, BOB, team } from '@/server/testing/challenges';

describe('a plan', () => {
  test('is reviewed with no primary and no key, and the worst objection comes first', async () => {
    const { challenge, ada, bob } = await team();
    const report = await challenge(SAMPLE_PLAN);

    expect(report).toMatchObject({
      title: 'Send each email once',
      reviewedBy: ['ada', 'bob'],
      nextStep: 'rule',
    });
    expect(report.objections).toMatchObject([
      {
        kind: 'objection',
        reviewer: 'ada',
        severity: 'blocker',
        text: 'a crash between the two calls loses the email.',
        place: { key: 'K1', topic: 'Mark the order first', line: 5, lastLine: 7 },
        quotes: [{ check: { result: 'verified' } }],
      },
      { kind: 'concern', key: 'N1', severity: 'minor', place: null },
    ]);
    expect(ada.prompts()).toEqual(bob.prompts());
    expect(ada.prompts()[0].split('Call markDone before')).toHaveLength(2);
  });

  test('a revision is taken while a review still runs, and that review is kept', async () => {
    const gate = path.join(tempFolder(), 'gate');
    const slow = [
      {
        answer: '[K1] DISAGREE: a crash between the two calls loses it.',
        waitForFile: gate,
        times: 1,
      },
      ...BOB,
    ];
    const { agent, ada, bob } = await team({ max_concurrent_runs: 1 }, { ada: slow, bob: BOB });
    const give = (plan) => agent.challenges.start({ what: { plan } });

    const first = await give(SAMPLE_PLAN);
    await expect.poll(() => ada.calls()).toHaveLength(1);
    await give(REVISED_PLAN.replace('\n', '\nA draft.\n'));
    const last = await give(REVISED_PLAN);
    expect(last).toMatchObject({ problemId: first.problemId, notStarted: [] });
    const { problemId } = last;
    expect((await agent.challenges.report({ problemId })).running).toHaveLength(2);

    writeFileSync(gate, '');
    for (const jobId of last.jobIds) expect((await agent.jobs.wait({ jobId })).state).toBe('done');

    expect(await agent.challenges.report({ problemId })).toMatchObject({
      reviewedBy: ['ada', 'bob'],
      running: [],
    });
    expect(ada.prompts()).toHaveLength(2);
    expect(ada.prompts()[1]).toContain('a crash between the two calls');
    expect(bob.prompts().join()).not.toContain('A draft.');
  });

  test('unclear words are among the objections', async () => {
    const hedged = [
      { answer: '[K1] AGREE: on paper. However, it loses orders.\n[K2] AGREE: fine.' },
    ];
    const { challenge } = await team({}, { ada: hedged, bob: BOB });
    expect((await challenge(SAMPLE_PLAN)).objections).toMatchObject([
      { kind: 'unclear', text: expect.stringContaining('it loses orders'), place: { key: 'K1' } },
    ]);
  });

  test('unchanged, it costs no run, however it was saved', async () => {
    const { challenge, ada } = await team();
    const first = await challenge(SAMPLE_PLAN);
    const again = await challenge(SAMPLE_PLAN.replaceAll('\n', '\r\n'));

    expect(again).toMatchObject({
      id: first.id,
      round: 1,
      isUnchanged: true,
      objections: first.objections,
    });
    expect(ada.calls()).toHaveLength(1);
  });

  test('only the reviewer that failed is run again', async () => {
    const { challenge, ada, bob } = await team(
      {},
      { ada: ADA, bob: [{ times: 1, fail: 'notLoggedIn' }, ...BOB] },
    );
    expect((await challenge(SAMPLE_PLAN)).notReviewed).toMatchObject([
      { reviewer: 'bob', cause: expect.stringContaining('not logged in') },
    ]);
    expect((await challenge(SAMPLE_PLAN)).notReviewed).toEqual([]);
    expect([ada.calls().length, bob.calls().length]).toEqual([1, 2]);
  });

  test('revised, it is the next round: keys stay, and each author says whether it now agrees', async () => {
    const { challenge, ada, bob } = await team();
    const first = await challenge(SAMPLE_PLAN);
    const second = await challenge(
      REVISED_PLAN.replace('## Mark', '## Back up\n\nDump it.\n\n## Mark'),
    );

    expect(second).toMatchObject({ id: first.id, round: 2, objections: [] });
    expect(second.changes).toEqual([
      { key: 'K3', topic: 'Back up', change: 'added' },
      { key: 'K1', topic: 'Mark the order first', change: 'changed' },
    ]);
    expect(second.answered).toMatchObject([
      { key: 'K1', outcome: 'agrees', answer: 'the outbox covers it.' },
      { key: 'N1', outcome: 'agrees' },
    ]);
    expect(ada.prompts()[1]).toContain('a crash between the two calls');
    expect(bob.prompts()[1]).not.toMatch(/a crash between|nothing alerts/);
  });

  test('an objection outlives silence, the removal of its part, and another’s agreement', async () => {
    const { challenge, ada } = await team();
    await challenge(SAMPLE_PLAN);
    ada.setRules([{ answer: '[K2] AGREE: fine.\n[N1] DISAGREE (major): still no alert.' }]);

    const { objections } = await challenge(
      '# Send each email once\n## Retry failures\nTwice.\n## Docs\nWrite them.',
    );
    expect(objections).toMatchObject([
      { key: 'K1', standing: 'unanswered', place: { line: null } },
      {
        key: 'N1',
        standing: 'repeated',
        text: expect.stringMatching(/nothing alerts[^]*still no alert/),
      },
    ]);
  });

  test('a change outside its parts puts them all to the reviewers again', async () => {
    const { challenge, person } = await team(
      {},
      { ada: BOB, bob: [{ times: 1, ...BOB[0] }, { fail: 'crash' }] },
    );
    const { problemId } = await challenge(SAMPLE_PLAN);
    await person.reviews.chooseReviewers({ problemId, reviewers: ['bob'] });
    await challenge(SAMPLE_PLAN.replace('two confirmations.', 'two. Drop the orders table.'));

    const { board } = await person.problems.get({ problemId });
    expect(board.map(({ status }) => status)).toEqual(['open', 'open']);
  });

  test('approving freezes its own text, with the rulings and comments', async () => {
    const { challenge, person } = await team();
    const plan = `${SAMPLE_PLAN}\nReviewer A of the style guide said so.`;
    const { problemId, objections } = await challenge(plan);
    const { analysisId } = await person.challenges.document({ problemId });

    await person.board.resolve({
      disagreementId: objections[0].disagreementId,
      resolution: 'accept',
    });
    await person.board.rule({
      problemId,
      key: 'N1',
      call: { side: 'own', text: 'No alert for now.' },
    });
    await person.challenges.comment({
      problemId,
      analysisId,
      key: 'K2',
      words: 'three times',
      body: 'Back off.',
    });
    const { commentId } = await person.challenges.comment({
      problemId,
      analysisId,
      key: null,
      body: 'A slip.',
    });
    await person.challenges.withdrawComment({ commentId });

    const { feedback, nextStep } = await person.challenges.document({ problemId });
    expect(nextStep).toBe('adoptPlan');
    await person.decisions.acceptAnalysis({ problemId, analysisId });
    const { brief } = await person.decisions.brief(await approveShown(person, problemId));

    expect(brief).toContain(plan);
    for (const text of [brief, feedback]) {
      expect(text).toMatch(/loses the email[^]*three times[^]*Back off/);
      expect(text).toContain('No alert for now.');
      expect(text).not.toContain('A slip.');
    }
  });

  test('a revision is not shown as approved, and feedback that it has met is gone', async () => {
    const { challenge, person } = await team();
    const { problemId, objections } = await challenge(SAMPLE_PLAN);
    const { analysisId } = await person.challenges.document({ problemId });
    await person.board.resolve({
      disagreementId: objections[0].disagreementId,
      resolution: 'accept',
    });
    await person.challenges.comment({ problemId, analysisId, key: 'K1', body: 'On the first.' });
    await person.challenges.comment({ problemId, analysisId, key: 'K2', body: 'On the second.' });
    await person.decisions.acceptAnalysis({ problemId, analysisId });
    expect((await challenge(REVISED_PLAN)).selectedRound).toBe(1);

    expect((await person.decisions.previewApproval({ problemId })).planWasRevised).toBe(true);
    await approveShown(person, problemId);
    const { isApproved, feedback } = await person.challenges.document({ problemId });
    expect(isApproved).toBe(false);
    expect(feedback).toContain('On the second.');
    expect(feedback).not.toMatch(/On the first|loses the email/);
  });

  test('the primary’s revision is a plan too, and the old file does not undo it', async () => {
    const scripted = scriptedTeam([
      {
        answer: sampleAnalysis({ points: [], solution: { title: 'x', description: REVISED_PLAN } }),
      },
    ]);
    const { challenge, person, jobs, ada } = await team({
      primary_command: scripted.primary.command,
    });
    const { problemId } = await challenge(SAMPLE_PLAN);
    await person.primary.analyse({ problemId });
    await jobs.idle();

    expect(scripted.primary.prompts()[0]).toMatch(
      /Call markDone[^]*loses the email[^]*revise this plan/,
    );
    await expect(challenge(SAMPLE_PLAN)).rejects.toThrow('an earlier version of #1');
    expect(await person.challenges.report({ problemId })).toMatchObject({
      round: 2,
      changes: [{ key: 'K1', change: 'changed' }],
      nextStep: 'requestReviews',
    });
    expect(ada.calls()).toHaveLength(1);
  });

  test('another file, a plan that shares only its title, or one after deletion is another problem', async () => {
    const { challenge, person } = await team({}, { ada: BOB, bob: BOB });
    const ids = [
      await challenge({ plan: '# Plan\n## A\n## B' }),
      await challenge({ plan: '# Plan\n## A\n## C' }),
      await challenge({ plan: '# Plan\n## X\n## Y' }),
      await challenge(SAMPLE_PLAN),
      await challenge(SAMPLE_PLAN, { problem: 'new' }),
    ].map(({ id }) => id);
    await person.problems.delete({ problemId: 4 });

    expect([...ids, (await challenge(SAMPLE_PLAN)).id]).toEqual([1, 1, 2, 3, 4, 5]);
  });

  test('a focus is saved or for one run', async () => {
    const { challenge, ada, bob } = await team({
      reviewer_focus: { ADA: 'Security', bob: 'tests' },
    });
    await challenge(SAMPLE_PLAN, { focus: [{ reviewer: 'Bob', focus: 'the "mail" quota' }] });

    expect(ada.prompts()[0]).toContain('above all at security');
    expect(bob.prompts()[0]).toContain('the \\"mail\\" quota');
    expect(bob.prompts()[0]).not.toContain('above all at the tests');
  });

  test('the daily cap and a paused queue are named, and nothing waits', async () => {
    const capped = await team({ keyless_runs_per_day: 0 });
    expect((await capped.challenge(SAMPLE_PLAN)).notStarted[0].cause).toContain('daily cap');

    const limited = await team(
      { secondary_names: ['ada'] },
      { ada: [{ fail: 'rateLimited' }], bob: BOB },
    );
    await limited.challenge(SAMPLE_PLAN);
    expect(await limited.challenge(REVISED_PLAN)).toMatchObject({
      running: [],
      notReviewed: [{ cause: expect.stringContaining('The queue is paused') }],
    });
  });

  test.each([
    [{ plan: ' \n#\n' }, 'is empty'],
    [{ plan: 'word '.repeat(120_000) }, 'larger than the 512 KiB'],
    [{ path: '.env' }, 'file of secrets'],
    [{ path: '.env:1' }, 'file of secrets'],
    [{ path: 'link.md' }, 'file of secrets'],
    [{ path: 'logo.png' }, 'not UTF-8'],
    [{ path: '../outside.md' }, 'outside the working directory'],
    [{ diff: {} }, 'not in a git repository'],
  ])('%# is refused with its cause, and leaves nothing', async (what, cause) => {
    const { challenge, project, person } = await team();
    writeFiles(project.root, { '.env': 'KEY=1', 'logo.png': Buffer.from([137, 80, 0, 1]) });
    symlinkSync('.env', path.join(project.root, 'link.md'));

    await expect(challenge(what)).rejects.toThrow(cause);
    expect(await person.problems.list()).toEqual([]);
  });
});

describe('a diff', () => {
  async function repository() {
    const ledger = await team({}, { ada: BOB, bob: BOB });
    const { root } = ledger.project;
    writeFiles(root, {
      '.gitignore': '.decision-ledger\n',
      '.env': 'API_TOKEN=tok-old-4471\n',
      'old name.js': 'a\n'.repeat(9),
    });
    gitIn(root, 'init', '--initial-branch=main');
    gitIn(root, 'add', '--all');
    gitIn(root, 'commit', '--message', 'Start');
    return { ...ledger, root };
  }

  test('has a point for each file, and no secret, generated or binary one', async () => {
    const { challenge, root, ada, person } = await repository();
    await expect(challenge({ diff: {} })).rejects.toThrow('as they were last committed');

    gitIn(root, 'config', 'diff.noprefix', 'true');
    gitIn(root, 'mv', 'old name.js', 'né w.js');
    gitIn(root, 'mv', '.env', 'settings.txt');
    writeFiles(root, {
      '.env': 'API_TOKEN=tok-new-9913\n',
      'notes.txt': 'API_TOKEN=tok-new-9913\nmore\n',
      'src/new.js': 'fetch(url, "tok-new-9913");\n',
      'src/worker.js': 'export {};\n',
      'package-lock.json': '{}',
      'logo.png': Buffer.from([137, 80, 0, 1]),
    });
    const { problemId, leftOut } = await challenge({ diff: {} });

    const { parts } = await person.challenges.document({ problemId });
    expect(parts.map(({ key, topic }) => `${key} ${topic}`)).toEqual([
      'K1 né w.js',
      'K2 src/new.js',
      'K3 src/worker.js',
    ]);
    expect(parts[2].text).toMatch(/^diff --git a\/src\/worker.js[^]*\+export \{\};$/);
    expect(leftOut.toSorted()).toEqual([
      '.env',
      'logo.png',
      'notes.txt',
      'package-lock.json',
      'settings.txt',
    ]);
    expect(ada.prompts()[0]).toContain('[API_TOKEN]');
    expect(ada.prompts()[0]).not.toMatch(/tok-(old|new)/);
  });

  test('is built already, so approving it leads to no sending', async () => {
    const { challenge, person, root } = await repository();
    writeFiles(root, { 'src/outbox.js': 'export {};\n' });
    const { problemId } = await challenge({ diff: {} });
    const choice = { analysisId: (await person.problems.get({ problemId })).analysis.id };

    expect((await person.decisions.previewApproval({ problemId, choice })).builtElsewhere).toBe(
      'diff',
    );
  });

  test('masks a secret that the branch has replaced', async () => {
    const { challenge, root, ada } = await repository();
    const commit = (files: Record<string, string>) => {
      writeFiles(root, files);
      gitIn(root, 'add', '--all');
      gitIn(root, 'commit', '--message', 'More');
    };
    commit({ 'call.js': 'fetch(url, "tok-old-4471");\n' });
    gitIn(root, 'switch', '--create', 'rotate');
    commit({ 'call.js': 'fetch(url, token);\n', '.env': 'API_TOKEN=tok-new-9913\n' });
    await challenge({ diff: { ref: 'main' } });

    expect(ada.prompts()[0]).toContain('-fetch(url, "[API_TOKEN]");');
    expect(ada.prompts()[0]).not.toContain('tok-old');
  });

  test('shows each file its own patch, when another has become a folder', async () => {
    const { challenge, root, ada } = await repository();
    rmSync(path.join(root, 'old name.js'));
    writeFiles(root, {
      'old name.js/package-lock.json': '{"locked": 1}',
      'src/worker.js': 'mine\n',
    });
    gitIn(root, 'add', '--all');
    await challenge({ diff: {} });

    expect(ada.prompts()[0]).toContain('+mine');
    expect(ada.prompts()[0]).not.toContain('locked');
  });

  test('of a branch stays one problem across commits, and uncommitted work does not', async () => {
    const { challenge, root } = await repository();
    gitIn(root, 'switch', '--create', 'outbox');
    writeFiles(root, { 'b.js': '1\n', 'c.js': '1\n' });
    const before = [await challenge({ diff: { ref: 'main' } }), await challenge({ diff: {} })];

    gitIn(root, 'add', '--all');
    gitIn(root, 'commit', '--message', 'More');
    writeFiles(root, { 'a.js': '1\n', 'c.js': ' 1\n' });
    rmSync(path.join(root, 'b.js'));
    const after = [await challenge({ diff: { ref: 'main' } }), await challenge({ diff: {} })];

    expect([...before, ...after].map(({ id }) => id)).toEqual([1, 2, 1, 3]);
    expect(after[0].changes).toEqual([
      { key: 'K3', topic: 'a.js', change: 'added' },
      { key: 'K2', topic: 'c.js', change: 'changed' },
      { key: 'K1', topic: 'b.js', change: 'removed' },
    ]);
    await expect(challenge({ diff: { ref: '--output=x' } })).rejects.toThrow('names no branch');
  });
});
