import type { Outputs } from '@/client/api';
import { hanging } from '../problems/describe';

type BeforeDeciding = Outputs['decisions']['looseEnds'];
type Preview = Outputs['decisions']['previewApproval'];
type LooseEnds = BeforeDeciding | Preview;

const UNANSWERED: Record<LooseEnds['unansweredWords'][number]['kind'], string> = {
  unclear: 'Unclear words of',
  concern: 'A concern raised by',
  objection: 'Since you decided it, an objection from',
  doubt: 'A doubt from',
  remark: 'Overall, from',
  agreement: 'In agreeing, from',
};

export function cautionsOnOlderText(
  newerThanText: Preview['newerThanText'],
  rewrite: string,
): string[] {
  const newer = newerThanText.map(({ kind, key, text, askedAgain }) => {
    const call = kind === 'ruling' ? 'your ruling' : 'an objection that you accepted';
    const lead = askedAgain
      ? 'The primary was asked again, and did not change the text, after'
      : 'The selected text is older than';
    return hanging(`${lead} ${call} on [${key}]:\n${text}`);
  });
  const advice = newerThanText.every(({ askedAgain }) => askedAgain)
    ? 'If it does, edit the text in the workspace.'
    : rewrite;
  return newer.length > 0 ? [...newer, `The brief may contradict itself. ${advice}`] : [];
}

export function cautionsOnApproving(preview: Preview, rewrite: string): string[] {
  const { newerThanText, debateMovedOn, planWasRevised, earlierApproval, terms } = preview;

  return [
    ...cautionsOnOlderText(newerThanText, rewrite),
    ...(debateMovedOn ? ['The debate has moved on since this proposal was written.'] : []),
    ...(planWasRevised ? ['The plan has been revised since this version was selected.'] : []),
    ...cautionsOn(preview),
    ...(earlierApproval?.isSameDecision ? [] : leftBehind(earlierApproval, terms)),
  ];
}

export function cautionsOnDeciding(before: BeforeDeciding, nothingToBuild = false): string[] {
  const { replaces, supersedes, earlierApproval } = before;
  const replaced = replaces?.title
    ? `the ${replaces.standing} decision "${replaces.title}"`
    : 'the deferral';

  return [
    ...(replaces ? [`This replaces ${replaced}.`] : []),
    ...(supersedes ? [cautionOnSuperseding(supersedes)] : []),
    ...cautionsOn(before),
    ...leftBehind(earlierApproval, { note: '', addenda: false, nothingToBuild }),
  ];
}

export function cautionOnSuperseding({ label, title }: { label: string; title: string }): string {
  return `This supersedes ${label}, "${title}".`;
}

function leftBehind(earlier: LooseEnds['earlierApproval'], kept: Preview['terms']): string[] {
  if (!earlier) return [];
  const { title, note, addenda, nothingToBuild } = earlier;
  return [
    ...(note && !kept.note
      ? [hanging(`Your note on "${title}" is not carried over:\n${note}`)]
      : []),
    ...(addenda && !kept.addenda ? [`The addenda to "${title}" are not carried over.`] : []),
    ...(nothingToBuild && !kept.nothingToBuild
      ? [`"Nothing to build" is not carried over from "${title}".`]
      : []),
  ];
}

function cautionsOn(looseEnds: LooseEnds): string[] {
  const onPoint = (key: string | null): string => (key ? ` on [${key}]` : '');

  return [
    ...looseEnds.openDisagreements.map(({ id, reviewer, key, state, argument }) => {
      const standing = state === 'withdrawn' ? 'has been withdrawn' : 'is still open';
      return hanging(`Disagreement ${id}, of ${reviewer} on [${key}], ${standing}.\n${argument}`);
    }),
    ...looseEnds.openImportedDisagreements.map(({ id, reviewer, summary }) =>
      hanging(`Disagreement ${id}, of ${reviewer}, is still open.\n${summary}`),
    ),
    ...looseEnds.unansweredWords.map(({ kind, reviewer, key, text }) =>
      hanging(`${UNANSWERED[kind]} ${reviewer}${onPoint(key)}:\n${text}`),
    ),
    ...looseEnds.withoutSight.map(
      ({ reviewer, cause }) => `${reviewer} replied without sight of the code: ${cause}`,
    ),
    ...looseEnds.unsettledPoints.map(({ key, topic }) => `[${key}] ${topic} is not settled.`),
    ...looseEnds.unansweredQuestions.map(({ question }) => `Not answered: ${question}`),
    ...looseEnds.quotes
      .filter(({ check }) => check.result === 'notFound')
      .map(({ source }) => `The quote from ${source} was not found there.`),
  ];
}
