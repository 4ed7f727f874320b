import { listed } from '@/server/wording';
import type { Reference } from './read/links';
import type { Adr } from './read/read-adr';
import type { Recognised } from './recognise';
import { resolverOf } from './resolve-links';

const MOST_NAMED = 5;

interface Succession {
  predecessor: string;
  successor: string;
}

/** A file that this ledger exported, with its problem's uid. */
export interface OwnFile {
  file: string;
  uid: string;
}

/** A mere proposal replaces nothing yet, and a record of unknown status may be one. */
export function canSupersede({ status }: Adr): boolean {
  return status !== null && status !== 'proposed' && status !== 'rejected';
}

/** Which records replace which, with a warning for each link that is not followed or is disputed. */
export function successionsAmong(
  sources: Recognised[],
  own: OwnFile[],
): { links: Succession[]; warnings: string[] } {
  const resolve = resolverOf<OwnFile | Recognised>([...sources, ...own]);
  const links: Succession[] = [];
  const warnings: string[] = [];

  function only(file: string, reference: Reference, role: string): OwnFile | Recognised | null {
    const found = resolve(file, reference);
    if (found.length === 1) return found[0] ?? null;

    const [name] = reference;
    const files = listed(found.slice(0, MOST_NAMED).map((each) => each.file));
    warnings.push(
      found.length === 0
        ? `${file}: its ${role}, ${name}, is not among these records.`
        : `${file}: ${name} names ${found.length} files, ${files}, so none is taken as its ${role}. Link to the file that is meant, and import again.`,
    );
    return null;
  }

  for (const { uid, file, adr } of sources) {
    for (const reference of adr.supersededBy) {
      const successor = only(file, reference, 'successor')?.uid;
      if (successor) links.push({ predecessor: uid, successor });
    }

    if (adr.status === 'proposed' || adr.status === 'rejected') continue;
    for (const reference of adr.supersedes) {
      const target = only(file, reference, 'predecessor');
      // No file can supersede the person's decision.
      if (!target || !('adr' in target)) continue;

      const amenders = target.adr.amendedBy.flatMap((each) => resolve(target.file, each));
      if (amenders.some((each) => each.uid === uid)) continue;

      const { status } = target.adr;
      if (canSupersede(adr)) {
        links.push({ predecessor: target.uid, successor: uid });
        if (status !== 'accepted' || target.uid === uid) continue;
        warnings.push(`${target.file}: it says accepted, but ${file} supersedes it, which counts.`);
      } else if (status !== 'superseded') {
        warnings.push(
          `${target.file}: it is not taken as superseded by ${file}, whose own status is unknown.`,
        );
      }
    }
  }
  return { links: links.filter((link) => link.predecessor !== link.successor), warnings };
}
