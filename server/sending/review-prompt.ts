import { parsePatch } from 'diff';
import { isGenerated, isSecret } from '@/server/checkpoints/file-kinds';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { textsOf } from '@/server/prompts/background';
import replyFormat from '@/server/prompts/handoff/reply-format.md?raw';
import reviewTask from '@/server/prompts/implementer/review.md?raw';
import { STANDING_HEADING, standingOn, standingParts } from '@/server/prompts/standing/compose';
import { matterOfDiff } from '@/server/prompts/standing/matter';
import {
  citation,
  fenced,
  labelled,
  lines,
  paragraphs,
  quoted,
  section,
} from '@/server/prompts/text';
import type { Db } from '@/server/store/db';
import { batchOf } from './batch';
import { diffOf, type ChangeSummary } from './changes';
import type { Finding } from './findings';
import { sentParcel } from './parcel';
import { sendingView, type SendingView } from './view';

const MOST_NAMED = 200;

export interface ReviewPrompt {
  text: string;
  /** The keys of the earlier findings that it asks about. */
  asked: string[];
}

/** The implementer's report is left out, so that the reviewer judges the work and not the claim. */
export async function reviewPrompt(
  db: Db,
  project: Project,
  sendingId: number,
): Promise<ReviewPrompt> {
  const batch = await batchOf(db, sendingId);
  const view = await sendingView(db, batch[0]);
  const changes = requireChanges(view);
  // Each problem has keys of its own, so one reply could not answer for several.
  const earlier =
    batch.length > 1 ? [] : view.findings.filter(({ isEarlier, isOpen }) => isEarlier && isOpen);
  const diff = forPrompt(await diffOf(db, batch[0]));
  const matter = matterOfDiff(diff, {
    paths: changes.files.map(({ path }) => path),
    except: batch.map(({ problemUid }) => problemUid),
  });

  const text = paragraphs(
    reviewTask.trim(),
    section('The brief', fenced((await sentParcel(db, batch)).text)),
    section(STANDING_HEADING, textsOf(standingParts(await standingOn(db, project, matter)))),
    section('The diff', fenced(diff)),
    section('Also changed, and not shown', lines(unshown(changes))),
    section(
      'The checks',
      lines(
        view.checks.map(
          ({ passed }, index) => `- Check ${index + 1} ${passed ? 'passed' : 'failed'}.`,
        ),
      ),
    ),
    section(
      'Findings on the work as it was before',
      earlier.length > 0 &&
        'Answer each by its key: AGREE if it is now fixed, and DISAGREE if it is not.',
      earlier.map(findingText),
    ),
    section('Your reply', replyFormat.trim()),
  );
  return { text: `${text}\n`, asked: earlier.map(({ key }) => key) };
}

export function findingText({ key, severity, text, quotes }: Finding): string {
  return lines(
    labelled(`[${key}]${severity ? ` (${severity})` : ''}`, text),
    quotes.map((quote) => citation(quote)),
  );
}

function requireChanges({ changes }: SendingView): ChangeSummary {
  if (changes && changes.files.length > 0) return changes;

  throw new LedgerError(
    'refused',
    'That implementation has no diff to review.',
    'Review one that has ended and changed files.',
  );
}

function belongsInPrompt(file: string): boolean {
  return !isGenerated(file) && !isSecret(file);
}

/** A diff from an earlier release may hold secret files too. */
function forPrompt(diff: string): string {
  const isShown = (part: string): boolean => {
    const [{ oldFileName, newFileName } = {}] = parsePatch(part.replace(/^@@[^]*/m, ''));
    return [oldFileName, newFileName].every((name) => belongsInPrompt(name?.slice(2) ?? ''));
  };
  return diff
    .split(/^(?=diff --git )/m)
    .filter(isShown)
    .join('');
}

function unshown({ files, unprotectedChanges }: ChangeSummary): string[] {
  const left = files.filter(({ path, inDiff }) => !inDiff || !belongsInPrompt(path));
  const named = [...left.map(({ path }) => path), ...unprotectedChanges].map(
    (path) => `- ${quoted(path)}`,
  );
  const more = named.length - MOST_NAMED;
  return more > 0 ? [...named.slice(0, MOST_NAMED), `- and ${more} more`] : named;
}
