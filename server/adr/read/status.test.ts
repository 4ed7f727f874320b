import { expect, test } from 'vitest';
import { readAdr } from './read-adr';

const BODY = '\n## Context\n\nCarts get lost.\n\n## Decision\n\nKeep them in Postgres.\n';

const read = (head: string) => readAdr('0007-keep-carts.md', `${head}\n${BODY}`).adr;
const inSection = (wording: string) => read(`# Keep carts\n\n## Status\n\n${wording}`);

const WORDINGS = {
  accepted: [
    'Accepted (was: rejected)',
    'Accepted (previously rejected)',
    'Accepted, originally rejected in 2019',
    'Accepted (initially deprecated)',
    'Accepted, rejected at first',
    'Accepted\n\nThis ADR was originally rejected.',
    'Accepted\n\nThe Redis option was rejected.',
    'Accepted\n\nThis decision reverses the move to Redis.',
    'Accepted\n\nWe will revert this decision if carts get slow.',
    'Accepted, migration pending',
    'Accepted (proposed by Sam)',
    'Accepted -> no change to the public API\n\nExtras A & B **Declined**, since they save little.',
    'Accepted. **Section 1 (Fonts) and Section 3 (Margins) are superseded by [ADR-0003](./0003-print-styles.md).** Everything else holds.',
    'Accepted (2025-03-04).\n\nAmended 2025-05-06: a retry table was added. **Retired by ADR-0009.**',
    'Accepted, except for the fonts, superseded by ADR-9',
    'Accepted; superseded for Windows by ADR-9',
    'Accepted. Superseded by ADR-9 for guests.',
    'Accepted. Superseded by ADR-9 (the schema only).',
    'Accepted (superseded the first draft)',
    'Accepted\n\nSuperseded by [the second version](#second-version)',
    'Accepted, to be superseded by ADR-9',
    'Accepted. Rejected: Redis and cookies.',
    'Accepted 2021-01-02\n\nProposed 2022-01-02: a longer expiry',
    'Accepted\n\n### Amendment 1\n\nRejected',
    'Superseded in part by ADR-9',
    'Superseded (partially) by ADR-9',
    'Rejected → Accepted',
    'This decision was approved on 3 May 2021.',
    '`accepted`',
    '承認済み（方針は有効。送信ライブラリだけは別のものへ置換済み）',
    '採用（一部を ADR-9 で置換）',
    'Accepted\n\nDeprecated: no',
    'Angenommen\n\nErsetzt: ADR-2',
    '受理',
    '採用中',
    'Final',
    'Active since 2021',
    'Accepted unanimously',
    'Accepted supersedes ADR-2',
    'Implemented using Redis',
    'Accepted at the March meeting',
    'Accepted for implementation',
    'Accepted (pending implementation)',
    'Accepted because it is simpler when carts grow',
    'Accepted\n\nDeprecated 2022-01-01\n\nReinstated 2024-03-01',
    'Reinstated 2024-03-01\n\nDeprecated 2022-01-01\n\nAccepted',
    'Accepted\n\nDeprecated 2022-01-01\n\nAccepted 2024-03-01',
    'Accepted\n\nDeprecated\n\nReinstated',
    'Deprecated\n\nReinstated 2024-03-01',
    'Angenommen; Abschnitt 2 ist ersetzt durch ADR-9',
    'Teilweise ersetzt durch ADR-9',
    'Genehmigt. Ersetzt ADR-2.',
  ],
  proposed: [
    'Proposed (was: rejected)',
    'Proposed (was: accepted)',
    'Proposed (implemented on a branch)',
    'Proposed; accepted once the trial ends',
    'Under review',
    '承認待ち',
    '保留',
    '提案中',
    'Pending approval',
    'Proposed\n\nAccepted, subject to a review',
    'In Prüfung',
  ],
  rejected: [
    'Rejected (was: accepted)',
    'Accepted, later rejected',
    '棄却',
    '棄却（現行の ORM を維持。新しい ORM は採用しない）',
    '不採用',
    'Zurückgezogen',
    'Rejected for now',
    'Rejected proposal',
    'Rejected, as ADR-2 was accepted',
  ],
  deprecated: [
    'Accepted\n\nThe shop has closed. This decision is no longer valid.',
    '廃止済み',
    'Accepted\n\nDeprecated 2022-01-01',
    'Accepted\n\nDeprecated\n\nReinstated\n\nDeprecated',
    'Accepted\n\nDeprecated 2025-01-01\n\nReinstated 2024-03-01',
  ],
  superseded: [
    'Accepted (superseded by ADR-9)',
    'ACCEPTED SUPERSEDED BY ADR-9',
    'Superseded in March 2024 by ADR-9 (see section 2)',
    'Accepted on 3 May 2021. Superseded on June 4, 2022 by ADR-9.',
    'Accepted\n\nUpdate 2022-01-02: superseded by ADR-9',
    'Accepted\n\nADR-9 supersedes this one.',
    'Superseded by ADR-9: Use Redis for carts',
    'Superseded by ADR-9, which keeps parts of the schema',
    '廃止（ADR-9 で置換）',
    'Durch ADR-9 abgelöst',
    'Superseded by ADR-9 when the shop moved',
  ],
  null: [
    'Accepted\n\nWe reverted this decision in 2024.',
    'Accepted\n\nUpdate 2024: we reverted this decision.',
    'Accepted. We rolled it back in May.',
    'Accepted\n\nThe team has abandoned this approach.',
    'Accepted\n\nWe no longer do this.',
    'Accepted\n\nThis decision was overturned.',
    'Accepted (rejected in 2019)',
    'Originally rejected',
    'Approved by security, pending architecture board',
    'Approved by security, legal sign-off outstanding',
    'Accepted, pending final approval',
    'Accepted, but not yet ratified',
    'Accepted (tentative)',
    'Accepted?',
    'Accepted, but its main decision is superseded',
    'Accepted. We reverted this decision because it would not scale.',
    'Accepted (?)',
    'Superseded for Windows by ADR-9',
    'Accepted\n\nA cache was added later. Superseded by ADR-9.',
    'The fonts are superseded by ADR-9',
    'Accepted (superseded ADR-2)',
    'Proposed, Accepted, Rejected',
    'Proposed. Approved by Sam; awaiting Kim',
    'Accepted (Option A). Option B. Rejected.',
    'Accepted\n\nRedis:\n\nRejected',
    'Final draft',
    'Final (draft)',
    'Final proposal',
    'Superseded by ADR-9, once that is accepted',
    'Final Comment Period',
    'Active discussion',
    'Complete rewrite needed',
    'Approved vendors are listed below',
    'Accepted once security signs off',
    'Accepted, pending security review',
    'Accepted (subject to a vote)',
    'Accepted for discussion',
    'Conditionally accepted',
    'Angenommen, sobald der Test endet',
    'Deprecated once the shop closes',
    'Rejected options are listed below',
    'Proposal rejected',
    'Accepted\n\nDeprecated\n\nAccepted',
    '承認中',
    '廃止中',
    '採用しない',
    '提案中 / 承認済み / 却下',
    'Nicht angenommen',
  ],
};

test.each(
  Object.entries(WORDINGS).flatMap(([status, all]) => all.map((wording) => [wording, status])),
)('%j is %s, wherever its lines wrap', (wording, status) => {
  const wrapped = [...wording.matchAll(/(?<!#) (?![-/])/g)].map(
    ({ index }) => `${wording.slice(0, index)}\n${wording.slice(index + 1)}`,
  );

  for (const text of [wording, ...wrapped]) {
    expect(String(inSection(text).status), text).toBe(status);
    if (wording.includes('\n')) continue;
    expect(String(read(`# Keep carts\n\n- **Status:** ${text}`).status), text).toBe(status);
  }
});

test('a banner against the status leaves it in doubt', () => {
  expect(read('# Keep carts\n\n> This ADR is deprecated.\n\nStatus: Accepted')).toMatchObject({
    status: null,
    statusWording: 'This ADR is deprecated.',
  });
});

test('remarks on lines of their own need no full stop', () => {
  expect(inSection('Accepted\nAmends ADR-1\nSupersedes ADR-2\nSuperseded by ADR-9')).toMatchObject({
    status: 'superseded',
    supersedes: [['ADR-2']],
    supersededBy: [['ADR-9']],
  });
});

test.each([
  ['**Amended 2025-09-01: the retry table below is retired.** Signing still binds.', null],
  ['Superseded by ADR-9', 'Superseded by ADR-9'],
  ['Rejected', 'Rejected'],
])('front matter prevails over %j', (wording, overruled) => {
  const adr = read(`---\nstatus: accepted\n---\n# Keep carts\n\n## Status\n\n${wording}`);

  expect(adr).toMatchObject({ status: 'accepted', overruled, supersededBy: [] });
});

test.each([
  'Supersedes the fonts of [ADR-2](0002-a.md)',
  'Supersedes [ADR-2](0002-a.md)’s fonts',
  'Supersedes the table added by ADR-2',
  'Ersetzt einen Teil von [ADR-2](0002-a.md)',
  'Supersedes ADR-2 §3',
  'Supersedes: ADR-2 (fonts only)',
  'The new table supersedes ADR-2',
])('%j replaces no whole record', (wording) => {
  expect(inSection(`Accepted\n\n${wording}`)).toMatchObject({ status: 'accepted', supersedes: [] });
});
