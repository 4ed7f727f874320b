import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dateIn } from './date';
import { readAdr } from './read-adr';

const BODY = '\n## Context\n\nCarts get lost.\n\n## Decision\n\nKeep them in Postgres.\n';

function read(text: string, file = '0007-keep-carts.md') {
  const reading = readAdr(file, text);
  return 'adr' in reading ? reading.adr : reading.reason;
}

describe('the same record, as different teams lay it out', () => {
  test.each([
    ['Nygard', '# 7. Keep carts\n\nDate: 2021-03-14\n\n## Status\n\nAccepted\n'],
    ['MADR', '---\nstatus: "accepted"\ndate: 2021-03-14\n---\n# Keep carts\n'],
    ['log4brains', '# Keep carts\n\n- Status: accepted <!-- optional -->\n- Date: 2021-03-14\n'],
    [
      'bold labels',
      '# ADR-007: Keep carts\n\n**Status:** ✅ Accepted  \n**Date**: 14 March 2021\n',
    ],
    ['one line', '# 0007 — Keep carts\n\n> **Date:** 2021-03-14 · **Status:** Accepted\n'],
    ['setext', 'Keep carts\n==========\n\nDate: March 14th, 2021\n\nStatus\n------\n\nAPPROVED\n'],
    ['a rule under labels', '# Keep carts\n\nStatus: Accepted\nDate: 2021/3/14\n---\n'],
    ['labels as headings', '# Keep carts\n\n## Status: Accepted\n\n## Date: 14.03.2021\n'],
    ['a subtitle', '# ADR 7: Keep carts\n\n## In Postgres\n\nStatus: accepted (2021-03-14)\n'],
    [
      'a changelog',
      '# ADR 007: Keep carts\n\n## Changelog\n\n- 2021/06/21: raised\n- 2021/03/14: first draft\n\n## Status\n\nImplemented\n',
    ],
    ['ticks', '# Keep carts\n\n## Status\n\n- [ ] Proposed\n- [x] Accepted 2021-03-14\n'],
    ['a history', '# Keep carts\n\n## Status\n\n- 2021-03-14: Accepted\n- 2021-02-01: Proposed\n'],
    ['struck out', '# Keep carts\n\n## 1. Status\n\n~~Proposed~~ Accepted, 2021-03-14\n'],
    [
      'a table down',
      '# Shop - SH-ADR-Web-0007 - Keep carts\n\n| | |\n|-|-|\n| Date | 14-March-2021\n| Status | Approved |\n| Superseded by: | N/A |\n',
    ],
    ['a table across', '# Keep carts\n\n| Status | Date |\n|---|---|\n| Accepted | 2021-03-14 |\n'],
    [
      'an HTML table',
      '# Keep carts\n\n<table>\n<tr><th>Status</th><td>Accepted</td></tr>\n<tr><th>Date</th><td>2021-03-14</td></tr>\n</table>\n',
    ],
    [
      'a title beside an id',
      '---\nid: ARCH-007\ntitle: Keep carts\nstatus: accepted\ndate: 2021-03-14\n---\n# Carts\n',
    ],
    ['invalid YAML', '---\ntitle: ADR007: Keep carts\nstatus: accepted\ndate: 2021-03-14\n---\n'],
    ['TOML', '+++\ntitle = "Keep carts"\nstatus = "accepted"\ndate = 2021-03-14T10:00:00Z\n+++\n'],
    ['no-break spaces', '#\u00a0Keep carts\n\n##\u00a0Status\n\nAccepted\u00a02021-03-14\n'],
    ['German', '# 7. Keep carts\n\nDatum: 14. März 2021\n\n## Status\n\nAkzeptiert\n'],
    [
      'Japanese',
      '# ADR-0007：Keep carts\n\n## ステータス\n\n承認済み\n\n## 日付\n\n2021年3月14日\n',
    ],
  ])('%s', (_name, head) => {
    const adr = read(head + BODY);

    expect(adr).toMatchObject({
      title: 'Keep carts',
      status: 'accepted',
      date: '2021-03-14',
      decision: 'Keep them in Postgres.',
      supersededBy: [],
    });
    expect(read((head + BODY).replaceAll('\n', '\r\n'), '0007-KEEP-CARTS.MD')).toEqual(adr);
  });
});

test.each([
  ['This ADR has been superseded by [ADR014](./adr014-fetch.md).', 'superseded'],
  ['The old queue is being replaced by [Kafka](https://example.org).', null],
  ['This replaces 3 servers with one.', null],
])('a remark under the title, %j, makes it %s', (remark, status) => {
  expect(read(`# Keep carts\n\n${remark}\n${BODY}`)).toMatchObject({ status, supersedes: [] });
});

test('an example in the body, or one option’s status, is not the record’s status', () => {
  const text = `# Add a status\n${BODY}\n\`\`\`\n## Status\nAccepted\n\`\`\`\n\nstatus: rejected\n\n### Status\n\nDraft\n`;

  expect(read(text)).toMatchObject({ status: null, statusWording: '', date: null });
});

test.each([
  ['TBD', null],
  ['Not yet accepted', null],
  ['proposed | accepted | rejected', null],
  ['On hold', 'proposed'],
  ['DRAFT Not Implemented', 'proposed'],
  ['Proposed → Accepted', 'accepted'],
  ['Partly superseded by [9](0009-x.md)', 'accepted'],
  ['Accepted; not superseded', 'accepted'],
  ['Supersedes [2. Drafts](0002-drafts.md)', null],
  ['Accepted\n\nAmended by [9. Rejected orders](0009-x.md)', 'accepted'],
  ['Accepted, then superseded by ADR-9', 'superseded'],
  ['Accepted\n\nSuperseded by: N/A', 'accepted'],
  ['Accepted, and supersedes ADR-2, which is now superseded', 'accepted'],
  ['Reverted', 'deprecated'],
  ['Accepted, but later reverted', 'deprecated'],
  ['Accepted, rejected orders are out of scope', 'accepted'],
  ['Accepted\n\nDeprecated endpoints go next year.', 'accepted'],
  ['Proposed on 2020-01-02, accepted on 2020-02-03', 'accepted'],
  ['- Proposed\n- Accepted', 'accepted'],
  ['Proposed / Accepted', null],
  ['We wait until the platform team has approved this.', null],
  ['[proposed | rejected | accepted | superseded by [ADR-0005](0005-example.md)]', null],
])('the status %j is %s', (wording, status) => {
  expect(read(`# Keep carts\n\n## Status\n\n${wording}\n${BODY}`).status).toBe(status);
});

test.each([
  'Superseded by\n[A](0008-a.md) and [B](0009-b.md)',
  '**Superseded by:**\n\n- [A](0008-a.md)\n- [B](0009-b.md)\n\nSee also:\n\n- [C](0010-c.md)',
  'Superseded by [A][eight] and [B]\n\n[Eight]: 0008-a.md\n[B]: <0009-b.md>',
])('the status %j names both successors', (wording) => {
  const { supersededBy } = read(`# Keep carts\n\n## Status\n\n${wording}\n${BODY}`);

  expect(supersededBy).toEqual([['0008-a.md'], ['0009-b.md']]);
});

test.each([
  ['03/04/2021', null],
  ['03.04.2021', null],
  ['04/04/2021', '2021-04-04'],
  ['04/13/2021', '2021-04-13'],
  ['2021-02-30', null],
  ['March 2021', null],
  ['3/4/21', null],
  ['YYYY-MM-DD', null],
  ['Sept. 5, 2021, revised 2022-01-01', '2021-09-05'],
])('the date %s is %s', (text, date) => {
  expect(dateIn(text)).toBe(date);
});

test.each([
  ['adr-template.md', `# Name it${BODY}`, 'a template'],
  ['adr000-template.md', `# Name it${BODY}`, 'a template'],
  ['templates/short.md', `# Name it${BODY}`, 'a template'],
  ['start-here.md', `# <NUMBER>. <TITLE>${BODY}`, 'a template'],
  ['0000-start.md', `# ADR {NUMBER}: {short title}${BODY}`, 'a template'],
  ['0000-テンプレート.md', `# 題名${BODY}`, 'a template'],
  ['template.de.md', `# Name${BODY}`, 'a template'],
  ['0000-pohja.md', `# ADR-NNNN: Otsikko${BODY}`, 'a template'],
  ['pohja.md', `# [Otsikko]\n\nDate: VVVV-KK-PP${BODY}`, 'a template'],
  ['README.md', `# Architecture Decision Records${BODY}`, 'an index page'],
  ['2021/index.md', '# 2021\n\n* [One](0001-one.md)', 'an index page'],
  ['0000-toc.md', '# Decision log\n\n* [One](0001-one.md)', 'an index page'],
  ['PROCESS.md', '# How we decide\n\n## Status\n\nDraft, then accepted.', /^not a decision/],
  ['CONTRIBUTING.md', `# How we write records${BODY}`, 'a guide to the folder'],
  ['2021-03-14-meeting.md', '# Meeting\n\nWe talked.', /^not a decision/],
  ['decisions.md', `# Decision log${BODY}${BODY}`, /^a log of several/],
  ['0009-empty.md', ' \n', 'an empty file'],
])('%s is skipped', (file, text, reason) => {
  expect(read(text, file)).toMatch(reason);
});

test.each([
  ['0003-adr-template.md', `# 3. ADR template${BODY}`, 'ADR template'],
  ['email-template.md', `# One email template${BODY}`, 'One email template'],
  ['templates/0004-handlebars.md', `# Handlebars${BODY}`, 'Handlebars'],
  ['0004-tags.md', `# 4. Tags${BODY}`, 'Tags'],
  ['0005-index.md', `# Index${BODY}`, 'Index'],
  ['0006-keep-carts/README.md', `# Keep carts${BODY}`, 'Keep carts'],
  ['keep-carts/index.mdx', `# Keep carts${BODY}`, 'Keep carts'],
  [
    'ARCH-008-errors.markdown',
    `---\nid: ARCH-008\ntitle: Typed errors\n---${BODY}`,
    'Typed errors',
  ],
  ['0009-ostoskorit.md', '# Ostoskorit\n\n## Päätös\n\nPostgres.', 'Ostoskorit'],
  ['0010-no-title.md', BODY, 'No title'],
  ['0011-two-factor.md', `# 2 factors for staff${BODY}`, '2 factors for staff'],
])('%s is a record', (file, text, title) => {
  expect(read(text, file)).toMatchObject({ title });
});

test('MADR’s options are read with the one chosen and the reasons', () => {
  const text = `# Keep carts
## Considered Options <!-- optional -->
* [Postgres](https://example.org), which we run
* Redis
## Decision Outcome
Chosen option: "Postgres", because it is durable.
## Pros and Cons of the Options
### Redis
* Bad, because it forgets`;

  expect(read(text).options).toEqual([
    { title: 'Postgres, which we run', reason: 'it is durable.', chosen: true },
    { title: 'Redis', reason: '* Bad, because it forgets', chosen: false },
  ]);
});

describe('whatever the text', () => {
  const PIECES = [
    ...['\n', '\n\n', '\r', ' ', '    ', '# ', '## ', '---\n', '===\n', '```\n', '> ', '- ', '| '],
    ...['<!--', '-->', '<div>', '[', ']', '](', ')', '**', '_', '~~', '`', '\\', '{', '&a ', '*a'],
    ...[
      'Status',
      'Status: ',
      'Date: ',
      'title: ',
      'Superseded by ',
      'ADR-',
      '1',
      '2021-',
      'a',
      'é',
    ],
    ...['\n## Status\n', '\n## Options\n', '\n### x\n', '\n## Decision\nChosen option: ', '\ud800'],
  ];
  const pieces = (maxLength: number) =>
    fc
      .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength, size: 'max' })
      .map((each) => each.join(''));

  test('it is read as a record with a title, or skipped with a reason', () => {
    fc.assert(
      fc.property(pieces(60), fc.oneof(fc.constant('0001-a.md'), fc.string()), (text, name) => {
        const reading = readAdr(`${name}x.md`, text);
        expect('adr' in reading ? reading.adr.title : reading.reason).not.toBe('');
      }),
      { seed: 7, numRuns: 1500 },
    );
  });
});
