import type { Stance } from '@/machines/stance';
import { isAimedElsewhere, isOnADetail } from './hedges';
import { ORDINARY_WORD, strictVerdictAt, type Verdict } from './phrases';

const CLAUSE_START = /[.,;:(\n—–→|/]|[-=]>| - |\b(?:and|but|so|actually|to(?= [A-Z]{5}))\b/g;
const NOT_NOW_OR_NOT_THIS =
  /\b(?:was|previously|earlier|before|other points|the rest|else):$|\b(?:(?:will|would) \w+|close) to$/i;
const CHANGE_OF_MIND =
  /\b(?:now|actually|wait|on reflection|correction|scratch that|chang\w+(?: \w+)? to)\b|→|[-=]>/i;

/** A later clause gives another verdict. "DISAGREE: I agree that it is slow" is only a concession. */
export function isOverturned({ stance, form, rest }: Verdict): boolean {
  if (!/agree|partial|unsure/i.test(rest)) return false;

  for (const start of rest.matchAll(CLAUSE_START)) {
    const from = start.index + start[0].length;
    const later = strictVerdictAt(rest.slice(from, from + 120));
    if (!later || later.stance === stance) continue;

    const lead = rest.slice(Math.max(0, from - 25), from);
    if (NOT_NOW_OR_NOT_THIS.test(lead)) continue;

    // Below a declared verdict, "I now agree that …" is on a detail, unless it takes back an AGREE.
    const changes = CHANGE_OF_MIND.test(lead + later.phrase);
    const takesBack = stance === 'AGREE' && (changes || !/\w/.test(lead));
    if (form === 'declared' && isOnADetail(later) && !takesBack) continue;
    if (changes) return true;
    if (stance === 'PARTIAL' || (later.stance === 'UNSURE' && later.form === 'sentence')) continue;
    if (form === 'declared' && fitsInReason(stance, later)) continue;

    const concedes = later.form === 'sentence' && /^ (?:with|that|on|the|it)\b/.test(later.rest);
    if (!concedes || form === 'sentence') return true;
    if (stance === 'AGREE' && !isAimedElsewhere(later)) return true;
  }
  return false;
}

function fitsInReason(declared: Stance, later: Verdict): boolean {
  if (declared === 'UNSURE' || ORDINARY_WORD.test(later.phrase)) return true;
  return declared === 'DISAGREE' && later.form === 'sentence';
}
