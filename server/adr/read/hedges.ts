import { openingWord, type Meaning } from './status-words';

/** A status word, with what follows it in its clause and in the next. Dates are spaces here. */
interface Wording {
  meaning: Meaning;
  word: string;
  object: string;
  remark: string;
}

const CONDITION =
  /\b(?:unless|once|if|when(?! (?:\S+ ){1,3}(?:was|were|moved|became|had)\b)|as soon as|subject to|provided|assuming|contingent|conditional(?:ly)?|on (?:the )?condition|in principle|as (?:an? )?draft|for (?:review|discussion|comments?|consideration)|(?:pending|awaiting) (?:\S+ ){0,3}(?:review|approval|sign[- ]?off|ratification|confirmation|vote)|sobald|wenn|sofern|falls|vorbehaltlich|unter vorbehalt)\b|条件付/i;
const REASON = /\b(?:because|since|weil)\b.*/i;
/** When, where, how or by whom. */
const CIRCUMSTANCE =
  /^(?:(?:by|with|without|on|in|as|at|for|from|via|per|since|because|due to|after|during|following|see|again|now|today|using|amended|not (?:yet )?implemented|decision|\p{L}+ly|durch|vo[nm]|[ai]m|mit|seit|für|p[ao]r|le|e[lmn])(?!\p{L})|[vq]\d)/iu;
/** These often describe a noun, as in `Final Comment Period`. */
const ADJECTIVE = /^(?:final|active|complete|done|aktiv|gültig|obsolete)$/i;

const EARLIER =
  /\b(?:originally|initially|previously|formerly|at first|ursprünglich|zunächst|zuvor|vorher)\b|^\W*was\s*(?::|$)/i;

/** The words tell of a stage that the record has left. */
export function isEarlier(words: string): boolean {
  return EARLIER.test(words);
}

/** The word is not the record's status yet, or is said of something else. */
export function isHedged({ meaning, word, object, remark }: Wording): boolean {
  const [, next] = /^(?:\s{1,5}|-)(\p{L}.*)/u.exec(object.trimEnd()) ?? [];
  const nextMeaning = openingWord(next ?? '')?.meaning;
  if (meaning === 'proposed') return nextMeaning !== undefined && nextMeaning !== 'proposed';

  if (CONDITION.test(object.replace(REASON, ''))) return true;
  if (CONDITION.exec(remark.replace(/^\s*(?:but )?(?:only )?/i, ''))?.index === 0) return true;
  if (ADJECTIVE.test(word) && openingWord(remark.trim())?.meaning === 'proposed') return true;
  if (!next || CIRCUMSTANCE.test(next)) return false;
  if (/^proposal$/i.test(next)) return ADJECTIVE.test(word);
  if (nextMeaning) return ![meaning, 'built', 'supersedes'].includes(nextMeaning);

  // A remark on the next line often comes with no full stop before it.
  return ADJECTIVE.test(word) || !/^\p{Lu}/u.test(next);
}
