import { isProposal } from '@/machines/problem/authors';
import type { NameOf } from '@/server/debate/aliases';
import type { Dossier } from '@/server/debate/dossier';
import type { Alternative } from '@/server/store/generated/client';
import { inputParts, problemParts, textsOf, type Part } from '../background';
import { standingForPrimary, type Standing } from '../standing/compose';
import { citation, labelled, lines, paragraphs, quoted, section } from '../text';
import differencesTask from './differences.md?raw';
import format from './format.md?raw';
import proposeTask from './propose.md?raw';

/** Blind: it holds no analysis, no reply and nobody's proposal. */
export function proposalPrompt(dossier: Dossier, standing: Standing): string {
  const text = paragraphs(
    proposeTask.trim(),
    section('The problem', textsOf(problemParts(dossier))),
    section('Notes, answers, alternatives and evidence', textsOf(inputParts(dossier))),
    standingForPrimary(standing, 'plan'),
    section('Your answer', format.trim()),
  );
  return `${text}\n`;
}

/** All of them, for the primary. Its first analysis after one starts from their differences. */
export function proposalsForPrimary(dossier: Dossier, nameOf: NameOf): string {
  const proposals = dossier.alternatives.filter(isProposal);
  const hasNew = proposals.some(({ depth }) => depth > (dossier.latest?.depth ?? 0));
  const byline = ({ origin, author }: Alternative): string =>
    origin === 'primaryProposal' ? 'Your own proposal' : `The proposal of ${nameOf(author)}`;

  return section(
    'Independent proposals',
    proposals.map((proposal) => proposalText(dossier, proposal, byline(proposal))),
    hasNew && differencesTask.trim(),
  );
}

/** A reviewer is shown only its own, so that it can tell whether the primary has done it justice. */
export function ownProposalParts(dossier: Dossier, reviewer: string): Part[] {
  return dossier.alternatives
    .filter(({ origin, author }) => origin === 'reviewerProposal' && author === reviewer)
    .map((proposal) => ({
      id: `alternative:${proposal.uid}`,
      text: proposalText(dossier, proposal, 'Your own proposal, written before you saw any other'),
    }));
}

function proposalText({ evidence }: Dossier, proposal: Alternative, byline: string): string {
  return lines(
    `${byline}: ${quoted(proposal.title)}`,
    labelled('Description', proposal.description),
    evidence
      .filter(
        ({ alternativeUid, authority }) =>
          alternativeUid === proposal.uid && authority !== 'person',
      )
      .map((quote) => citation(quote)),
  );
}
