import { expect } from '@playwright/test';
import { receiveRedaction } from '../support/redaction';
import type { Guide } from './guide';
import { seedPlan } from './plan';
import { SEEDED, seedDissent } from './workspace';

/** How to open each view, in order: one may start from the view before it. */
type Chapter = (guide: Guide) => Record<string, () => Promise<unknown>>;

/** Every view and dialog. Each chapter starts signed in, on the workspace as it was seeded. */
export const CHAPTERS: Record<string, Chapter> = {
  'home and its drafts': ({ dialog, type, openDialog, goHome }) => ({
    home: goHome,
    'new problem': async () => {
      await openDialog('New problem');
      await type('Title', 'Search ignores accents');
    },
    'decide now': async () => {
      await openDialog('Decide now');
      await type('Problem', 'Tabs or spaces?');
      await type('Decision', 'Spaces');
      await type('Why', 'The formatter uses them.');
      await dialog.getByRole('group', { name: 'Brief' }).waitFor();
    },
    drafts: () => openDialog('Browser drafts'),
    palette: () => openDialog('Search and commands'),
  }),

  'the settings': ({ press, tab, openDialog }) => ({
    'agents, primary': () => openDialog('Agents'),
    'agents, reviewers': () => tab('Reviewers'),
    'agents, a reviewer': () => press(/^Edit gemini/),
    'agents, limits': async () => {
      await press('Cancel');
      await tab('Rounds and limits');
    },
    data: () => openDialog('Data'),
    redact: () => press('Redact…'),
    sync: async () => {
      await openDialog('Sync');
      await press('Remote: origin');
    },
    about: () => openDialog('About'),
  }),

  'a debate': ({ page, dialog, press, tab, openDialog, go }) => ({
    overview: async () => {
      await go(SEEDED.debated, 'tab=overview');
      await page.getByText('1 withdrawn objection').waitFor();
    },
    reviews: () => tab('Reviews'),
    handoff: async () => {
      await openDialog('Preview');
      await dialog.getByRole('group', { name: 'Handoff text' }).waitFor();
    },
    'reply receipt': () => openDialog(/^Round 1 reply/),
    decisions: async () => {
      await go(SEEDED.debated, 'tab=decisions');
      await press(/^gemini.* on K2:/);
    },
    'own words': () => press('Own words'),
    undisputed: () => press(/^Undisputed/),
  }),

  'the activity': ({ page, press, tab, go }) => ({
    activity: async () => {
      await go(SEEDED.debated, 'tab=activity');
      await press('Compare proposals');
    },
    'chart inspector': async () => {
      await press('Compare proposals');
      await tab('Problem: Open');
      await press(/^The chart as text/);
      await press(/^Snapshot/);
    },
    diagnostics: async () => {
      await press(/^Diagnostics/);
      for (const name of ['Past jobs', 'Event trail']) {
        await page.getByRole('list', { name }).getByRole('button').first().click();
      }
    },
  }),

  approving: ({ page, dialog, press, tab, closeDialog, openDialog, go }) => ({
    questions: () => go(SEEDED.selected, 'tab=overview'),
    'full proposal': async () => {
      await tab('Decisions');
      await openDialog('Read full proposal');
      await dialog.getByRole('table').waitFor();
    },
    approval: async () => {
      await openDialog('Read the brief');
      await dialog.getByRole('group', { name: 'The decision' }).waitFor();
    },
    approved: () => go(SEEDED.changed, 'tab=decisions'),
    'review changes': () => openDialog('Review changes'),
    reopen: async () => {
      await closeDialog();
      await press('Change the decision');
      await page.getByRole('menuitem', { name: 'Reopen' }).click();
      await dialog.waitFor();
    },
  }),

  sending: ({ page, dialog, press, tab, closeDialog, openDialog, go, goHome }) => ({
    send: async () => {
      await go(SEEDED.approved, 'tab=decisions&do=send');
      await dialog.getByRole('group', { name: 'The decision' }).waitFor();
    },
    'bulk send': async () => {
      await closeDialog();
      await goHome();
      await press('Tick all');
      await openDialog('Send 2…');
    },
    'implementation results': async () => {
      await go(SEEDED.sent, 'tab=decisions');
      await page.getByRole('list', { name: 'Changed files' }).waitFor();
    },
    diff: async () => {
      await openDialog('Open the diff');
      await dialog.getByText(/TRIES/).first().waitFor();
    },
    'have it fixed': async () => {
      await closeDialog();
      await openDialog('Have it fixed');
    },
    'review of the work': async () => {
      await closeDialog();
      await page.getByRole('tab', { name: 'Review', exact: true }).click();
    },
    'implementation report': () => tab('Report'),
    'revert preview': () => openDialog('Revert'),
  }),

  'working by hand': ({ page, server, wording, press, closeDialog, openDialog, go, goHome }) => ({
    repair: async () => {
      await go(SEEDED.unread, 'tab=overview');
      await openDialog('Repair the answer');
    },
    'copy and paste': async () => {
      const values = { primaryChat: wording.name('chat') };
      await server.person.settings.updatePreferences.mutate({ values });
      await go(SEEDED.unread, 'tab=overview');
      await openDialog('Analyse');
    },
    'sending by hand': async () => {
      await go(SEEDED.approved, 'tab=decisions&do=send');
      await press('Copy and send by hand');
      await page.getByRole('button', { name: 'Mark as sent' }).waitFor();
    },
    'home, with a sending by hand': async () => {
      await closeDialog();
      await goHome();
      await expect(page.getByRole('region', { name: 'Needs you' })).toContainText(
        'Which date library?',
      );
    },
  }),

  'logs, audit and memory': ({ page, server, press, openDialog }) => ({
    logs: async () => {
      await page.getByRole('link', { name: 'Logs', exact: true }).click();
      await page.getByRole('list', { name: 'Work logs' }).waitFor();
    },
    'one log': async () => {
      await page.getByRole('link', { name: /^retries/ }).click();
      await press('Open 1 entry');
      await page.getByRole('list', { name: /^Under/ }).waitFor();
    },
    audit: async () => {
      await page.getByRole('link', { name: 'Audit' }).click();
      await page.getByRole('list', { name: 'Audit trail' }).waitFor();
    },
    memory: async () => {
      await page.getByRole('link', { name: 'Memory' }).click();
      await page.getByRole('list', { name: 'Records' }).waitFor();
    },
    'search results': async () => {
      await page.getByRole('searchbox', { name: 'Search the memory' }).fill('outbox');
      await page.getByRole('list', { name: 'Results' }).waitFor();
    },
    'by code': async () => {
      await server.person.code.govern.mutate({ id: `p-${SEEDED.changed}`, add: ['src/**/*.js'] });
      await page.goto(`${server.url}/memory?tab=code&path=src`);
      await page.getByRole('list', { name: 'Decisions' }).waitFor();
    },
    record: async () => {
      await page.goto(`${server.url}/memory?record=p-${SEEDED.changed}`);
      await page.getByRole('region', { name: 'Rejected' }).waitFor();
    },
    supersede: () => openDialog('Supersede…'),
  }),

  'ADRs, drift and redactions': ({
    page,
    sandbox,
    server,
    wording,
    dialog,
    press,
    closeDialog,
    openDialog,
    go,
    goHome,
  }) => ({
    'ADR export': async () => {
      await go(SEEDED.changed, 'tab=decisions');
      await openDialog('Export as ADR');
      await dialog.getByRole('group', { name: 'record' }).waitFor();
    },
    'ADR export, done': async () => {
      await press('Export');
      await dialog.getByText('Created').waitFor();
    },
    drift: async () => {
      const evidence = { quote: 'export const TRIES = 5;', source: 'src/retry.js' };
      await server.person.problems.addEvidence.mutate({ problemId: SEEDED.changed, ...evidence });
      sandbox.commit({ 'src/retry.js': '' });
      await page.goto(server.url);
      await openDialog(`Review the drift of #${SEEDED.changed}`);
    },
    'drift, on the problem': async () => {
      await closeDialog();
      await go(SEEDED.changed, 'tab=decisions');
      await page.getByText('The code has moved on from this decision').waitFor();
    },
    'redactions to confirm': async () => {
      await receiveRedaction(sandbox, server, wording.text('Its reason'));
      await goHome();
      await openDialog('Review…');
      await dialog.getByText('cannot be undone').waitFor();
    },
  }),

  'deferring and revisiting': ({ page, server, wording, dialog, press, closeDialog, go }) => ({
    defer: async () => {
      await go(SEEDED.unread, 'tab=decisions&do=defer');
      await dialog.getByLabel('Bring it back').fill('in 2 weeks');
      await dialog.getByText('Back in the inbox on').waitFor();
    },
    domain: async () => {
      const domain = wording.text('storage').slice(0, 100);
      await server.person.records.setDomain.mutate({ problemId: SEEDED.changed, domain });
      await go(SEEDED.changed, 'tab=overview');
      await press('Problem actions');
      await page.getByRole('menuitem', { name: 'Set the domain' }).click();
      await dialog.waitFor();
    },
    move: async () => {
      await closeDialog();
      await press('Problem actions');
      await page.getByRole('menuitem', { name: 'Move' }).click();
      await dialog.waitFor();
    },
    revisit: async () => {
      await closeDialog();
      await press('Problem actions');
      await page.getByRole('menuitem', { name: 'Revisit' }).click();
      await dialog.waitFor();
    },
    successor: async () => {
      await dialog.getByRole('button', { name: 'Revisit' }).click();
      await page.getByText('It stands until you approve this one.').waitFor();
    },
    superseded: async () => {
      const successor = { id: `p-${SEEDED.changed}`, text: wording.text('Use the queue') };
      await server.person.records.supersede.mutate(successor);
      await go(SEEDED.changed, 'tab=overview');
      await page.getByText('This decision has been superseded').waitFor();
    },
  }),

  'a plan': (guide) => {
    const { page, sandbox, server, wording, dialog, press, type } = guide;
    const { closeDialog, openDialog, go, goHome } = guide;
    let plan: Awaited<ReturnType<typeof seedPlan>>;

    return {
      challenge: async () => {
        await openDialog('Challenge a plan');
        await type('Plan', 'Send each email once');
      },
      plan: async () => {
        plan = await seedPlan(server, wording);
        await go(plan.problemId, 'tab=overview');
        await page.getByRole('heading', { name: 'Retry failures' }).waitFor();
      },
      commenting: async () => {
        await page.getByText('Retry a failed send').selectText();
        await press('Comment on these words');
        await page.getByRole('textbox', { name: 'Comment on K2' }).fill(wording.text('Back off.'));
      },
      feedback: async () => {
        await press('Save comment');
        await openDialog('Read it');
      },
      'a revision to paste': () => openDialog('Paste a revision'),
      'a revised plan, with its agent waiting': async () => {
        await closeDialog();
        await plan.revise();
        await press('Show what changed');
        await page.getByRole('button', { name: 'Return to Claude Code' }).waitFor();
      },
      'approving a plan': async () => {
        await openDialog('Approve the plan as it is');
        await dialog.getByRole('group', { name: 'The decision' }).waitFor();
      },
      'home, with an agent waiting': async () => {
        await closeDialog();
        await goHome();
        await page.getByText('Claude Code is waiting').waitFor();
      },
      'a challenged diff': async () => {
        sandbox.commit({ 'src/tries.js': 'export const TRIES = 3;\n' });
        sandbox.write({
          'src/tries.js': `// ${wording.text('Back off.')}\nexport const TRIES = 5;\n`,
        });
        const { problemId } = await server.person.challenges.start.mutate({ what: { diff: {} } });
        const body = wording.text('[K1] DISAGREE (major): Five tries outlast the request.');
        for (const reviewer of ['gemini', 'grok'].map(wording.name))
          await server.person.reviews.addReply.mutate({ problemId, reviewer, body });
        await go(problemId, 'tab=overview');
        await page.getByRole('button', { name: 'Comment on line 2' }).waitFor();
      },
    };
  },

  dissent: ({ page, server, wording, dialog, press, openDialog, go }) => {
    let dissent: Awaited<ReturnType<typeof seedDissent>>;

    return {
      'no verdict': async () => {
        dissent = await seedDissent(server, wording);
        await go(dissent.problemId, 'tab=reviews');
        await page.getByText('has no verdict').waitFor();
      },
      'withdrawn reply': async () => {
        await openDialog(/^Round 1 reply Withdrawn/);
        await dialog.getByText('counts for nothing').waitFor();
      },
      'marked reply': async () => {
        await openDialog(/^Round 1 reply.*disagree/);
        await dialog.getByRole('list', { name: 'Unclear passages' }).waitFor();
      },
      'placing words': () => press(/^Line 5:/),
      'withdrawing a reply': () => press('Withdraw…'),
      'unclear words': async () => {
        await go(dissent.problemId, 'tab=decisions');
        await press(/^gemini.* on K1:/);
      },
      'card of unclear words': () => go(dissent.problemId, 'tab=decisions&do=place'),
      'approval over dissent': async () => {
        await dissent.propose();
        await go(dissent.problemId, 'tab=decisions&do=approve');
        await dialog.getByRole('list', { name: 'In the reviewers’ words' }).waitFor();
      },
    };
  },
};
