import { claimsIn, type Claim } from './claims';
import { wordsOf } from './inline';
import type { Reference } from './links';
import type { Parts } from './parts';
import { statusIn } from './status';
import type { AdrStatus } from './status-words';

/** Whether a record stands, and what it replaces or is replaced by. */
export interface Standing {
  status: AdrStatus | null;
  /** The status as it was written. */
  statusWording: string;
  /** What the text says against the front matter, which prevails. */
  overruled: string | null;
  supersedes: Reference[];
  supersededBy: Reference[];
  /** These replace only a part, or did until it was reinstated, whatever they say themselves. */
  amendedBy: Reference[];
}

/** `mark` is a status in the title. */
export function standingOf(parts: Parts, mark: string): Standing {
  const stated = parts.statements('status');
  const front = statusIn(parts.inFrontMatter('status'));
  const frontLinks = labelled((role) => parts.inFrontMatter(role));
  const text = statusIn([...stated, mark].filter((each) => each !== ''));
  const remarks = [...parts.head, ...parts.statements('links')]
    .filter((each) => !stated.includes(each))
    .flatMap((each) => claimsIn(each).filter(({ follows }) => /nothing|self/.test(follows)));
  const textLinks = [...labelled((role) => parts.statements(role)), ...remarks];

  const isInFront = front.status !== null || front.claims.length > 0;
  const own = isInFront || text.wording === '' ? front : text;
  const successions = (isInFront ? frontLinks : [...frontLinks, ...textLinks]).filter(
    namesSuccessor,
  );
  const banner = isInFront || own.status !== 'accepted' ? undefined : remarks.find(retiresItself);
  const declared = banner ? null : own.status;
  const status = successions.length > 0 ? 'superseded' : declared;

  const all = [...front.claims, ...frontLinks, ...text.claims, ...textLinks];
  const isReinstated = status === 'accepted' && all.some(({ isReturn }) => isReturn);
  const againstFront =
    textLinks.find(namesSuccessor)?.statement ??
    (text.status && text.status !== status ? text.wording : null);
  const isOverruled = isInFront && againstFront && (status === 'accepted' || status === 'proposed');

  return {
    status,
    statusWording: banner && !status ? wordsOf(banner.statement) : own.wording,
    overruled: isOverruled ? wordsOf(againstFront) : null,
    supersedes: referencesOf(all.filter(namesPredecessor)),
    supersededBy: status === 'superseded' ? referencesOf(all.filter(namesSuccessor)) : [],
    amendedBy: referencesOf(
      all.filter(
        ({ meaning, extent }) =>
          meaning === 'superseded' && (isReinstated || /part|some/.test(extent)),
      ),
    ),
  };
}

/** The value of a label such as `Superseded by` is read as the sentence that they make together. */
function labelled(valuesOf: (role: 'supersedes' | 'supersededBy') => string[]): Claim[] {
  return [
    ...valuesOf('supersedes').map((value) => `Supersedes ${value}`),
    ...valuesOf('supersededBy').map((value) => `Superseded by ${value}`),
  ].flatMap((statement) => claimsIn(statement).slice(0, 1));
}

function namesSuccessor({
  meaning,
  extent,
  isPlain,
  isHedged,
  isEarlier,
  follows,
  references,
}: Claim): boolean {
  const isSure = extent === 'whole' && isPlain && !isHedged && follows !== 'prose';
  return meaning === 'superseded' && isSure && !isEarlier && references.length > 0;
}

/** `This ADR is deprecated`, above a status that still says accepted, leaves it in doubt. */
function retiresItself({ meaning, extent, isPlain, follows }: Claim): boolean {
  const retires = meaning === 'deprecated' || meaning === 'superseded' || meaning === 'rejected';
  return retires && follows === 'self' && extent === 'whole' && isPlain;
}

function namesPredecessor({ meaning, extent }: Claim): boolean {
  return meaning === 'supersedes' && extent === 'whole';
}

function referencesOf(claims: Claim[]): Reference[] {
  const references = claims.flatMap((claim) => claim.references);
  return [...new Map(references.map((each) => [each.join(), each])).values()];
}
