import { expect, test } from 'vitest';
import { labelAt, meaningOf } from '../structure/titles';
import { findVerdict } from '../verdicts/find-verdict';
import { afterNothing, isCourtesy } from './courtesy';
import { hasReservation, mayDissent, plainlyObjects } from './signs';
import { introducesOthers } from './voice';

const tables = [
  {
    name: 'has a reservation',
    check: hasReservation,
    yes: [
      'It fits, but it leaks',
      'It fits, yet it leaks',
      'as long as the disk is local',
      'right in principle',
      'Yes. Wait, the job runs at noon',
      'My one worry is size',
      'We must also add an index',
      'It fits. Add an index',
      'Fine. The migration drops the table',
      'This is a blocker',
      '⚠️',
    ],
    no: [
      'not only small but fast',
      'nothing calls it yet',
      'it actually works',
      'no concerns or blockers',
      'this answers my concern',
      'it is a real concern',
      'the try/except covers `a.but()`',
      'the old code is broken, and a blocking call hangs it',
      'Fine. It cannot lose data',
    ],
  },
  {
    name: 'plainly objects',
    check: plainlyObjects,
    yes: ['Do not ship.', 'Request changes', 'REJECT', 'The plan is unsafe', 'Neat, but it leaks'],
    no: [
      'No blockers.',
      'It fixes the race.',
      'Reject bad tokens early',
      'Sound, but I ran nothing',
    ],
  },
  {
    name: 'may dissent',
    check: mayDissent,
    yes: ['It is not indexed', 'You should index it', 'The job runs twice'],
    no: ['The plan keeps one file', 'No issues'],
  },
  {
    name: 'is courtesy',
    check: isCourtesy,
    yes: [
      'Thanks for sharing this — it is a well-scoped plan.',
      'Sure! Here is my review:',
      'Now let me check for race conditions.',
      "I've read `a.ts`, `b.ts` and the tests.",
      'Now I have what I need.',
      'Best regards,\nAda',
      'Reviewer: Ada\nDate: 2026-01-01',
      'Looks good to me.',
    ],
    no: [
      'Thanks, the token is logged in plain text.',
      'Here is the thing, tokens go to the log.',
      'I checked the job and it runs at noon.',
      'Let me check why the job runs at noon.',
      'Looks good, but it is slow.',
      'Security hole:',
      'Checking out charges the card early.',
      'I checked that tokens are logged in clear.',
    ],
  },
  {
    name: 'says that there is nothing',
    check: (text: string) => afterNothing(text) !== null,
    yes: ['None.', 'n/a', 'Nothing further.', 'No new issues found.', 'I have no other concerns'],
    no: ['No-op sends are billed', 'Nothing migrates it', 'No issue is filed', 'No, it leaks'],
  },
  {
    name: 'introduces verdicts that are not this reviewer’s',
    check: introducesOthers,
    yes: ["Reviewer A's positions", 'Last round I said:', 'If you fix it:', 'Previous verdicts'],
    no: ["Response to Claude's proposal", 'Round 2', 'My updated view:', 'Previous findings'],
  },
  {
    name: 'announces concerns',
    check: (text: string) => (labelAt(text)?.role ?? meaningOf(text)?.holds) === 'concern',
    yes: ['Findings', 'Remaining risks', 'Must fix', 'Issue 3: slow', "What's missing: alarms"],
    no: ['Resolved issues', 'Risk assessment', 'Strengths', 'Point by point'],
  },
];

test.each(tables)('which text $name', ({ check, yes, no }) => {
  expect([...yes, ...no].filter((text) => check(text))).toEqual(yes);
});

test.each([
  ['Approved.', 'AGREE'],
  ['(one file): valid. It is small', 'AGREE'],
  ['(one file): accepted clearly', 'AGREE'],
  ['Is one file enough? Agree.', 'AGREE'],
  ['I concede this', 'AGREE'],
  ['Accepted with changes', 'PARTIAL'],
  ['Status: Partially addressed', 'PARTIAL'],
  ['Locks — DEFEND', 'DISAGREE'],
  ['Locks: change. Take it sooner', 'PARTIAL'],
  ['Contested in part.', 'PARTIAL'],
  ['Conceded in full.', 'AGREE'],
  ['The lock is taken first: PASS (see the test)', 'AGREE'],
  ['Pass. Not my field', undefined],
  ['Still unresolved', 'DISAGREE'],
  ['Reject on overflow: agree', 'AGREE'],
  ['Accept unsigned hooks', undefined],
  ['Approved by admins only', undefined],
  ['Partial index on status', undefined],
  ['`Object.freeze` is shallow', undefined],
  ['I would agree', undefined],
  ['Reviewer B said: AGREE', undefined],
  ['Accepted as-is — the lock is taken first', 'AGREE'],
  ['Adequate. Barely.', undefined],
  ['Accepted, modified: it is taken later', 'PARTIAL'],
  ['Accept the aim, reject the means', 'PARTIAL'],
  ['Mostly reasonable.', 'PARTIAL'],
  ['Reasonable.', undefined],
  ['Unjustified.', 'DISAGREE'],
  ['Not applicable.', 'DISAGREE'],
  ['Rejected for this release', 'DISAGREE'],
  ['Verdict: Probably partly true', 'PARTIAL'],
  ['Verdict: Inaccurate about the lease', 'DISAGREE'],
  ['Verdict: Not wrong', undefined],
  ['Verdict: Confirmed harmless', undefined],
  ['Acknowledged.', undefined],
])('the verdict in %j is %s', (text, stance) => {
  expect(findVerdict(text)?.stance).toBe(stance);
});
