// There is no end to the ways to hedge, so this says which agreements are safe to take at their word.
import { statesFault } from '../words/signs';

/**
 * What vouches for an agreement. `format`: it is written as the handoff asks, which allows it only
 * with no reservation. `report`: it says that a matter is closed, and goes on to tell how.
 */
export type Warrant = 'format' | 'report' | 'none';

const MOST_CLAUSES = 5;

/** English has few words for what is left over, for what ought to be, and for what holds only so far. */
const LEFT_OVER =
  /\b(?:remain(?:s|ing)? (?:open|un\w+)|remaining|still|defer\w*|follow-up|future|worth|ideally|leav(?:e|ing) (?:it|as|this)|(?:out of|outside the) scope|not yet)\b/i;
const OUGHT = /\b(?:should|ought|needs|need to|remains?|(?:is|are|be) too)\b/i;
const DEPENDS = /\b(?:should|must|needs|if|until|below)\b/i;
const LIMITS =
  /\b(?:ha(?:ve|s) to|might|could|only|yet)\b|(?:\bnot?|n['’]t)\b(?! (?:need|longer|see (?:a|any) ))/i;
/** A label that announces something more than the verdict: "One change:", "Minor issue:", "Note:". */
const RIDER =
  /^(?:(?:\w+ ){0,2}(?:note|nit|nuance|addition|change|modification|tweak|refinement|suggestion)|(?:minor|new) issue|issues? found|risks?):/i;
/** A fault can be granted while its weight or its remedy is not. */
const HAGGLES =
  /\b(?:overstat\w+|downgrad\w+|low(?:er)?[ -](?:priority|severity|risk)|not (?:a block|block|urgent|critical)\w*|instead(?! of)|(?:proposed|suggested|your|their) (?:fix|remedy|change|solution))\b/i;
const COMMAND =
  /^(?:add|use|remove|require|include|document|define|specify|verify) (?:the|an?|each|every) /i;
/** Outside the format, so may any word with no ending before an article, but for prepositions. */
const MAY_COMMAND =
  /^(?:use|require|avoid|do not) |^(?!(?:with\w*|for|from|[io]n|at|as|per|after|before|since|because|when|once|so|and|then|now|both|not) )[a-z-]+(?<!ing|ed|[^s]s|[^p]ly) (?:the|an?|its|each|every) /i;

/**
 * Whether an agreement's words only say why. The first clause is the reason. A reservation with no
 * sign needs a clause of its own, so those after it must be few, and plain statements of fact.
 */
export function isPlain(words: string, warrant: Warrant): boolean {
  const clauses = words
    .replace(/`[^`\n]*`/g, 'code')
    .split(/[.!?;]["”)]?\s|\n/)
    .flatMap((each) => /[\p{L}\d].*/u.exec(each) ?? []);
  const any = (list: string[], ...signs: RegExp[]): boolean =>
    list.some((each) => signs.some((sign) => sign.test(each)));
  const later = clauses.slice(1);

  if (any(clauses, RIDER) || any(later, COMMAND)) return false;
  if (warrant === 'format') return true;
  if (any(later, LEFT_OVER, OUGHT) || any(clauses, HAGGLES)) return false;
  if (warrant === 'report') return true;
  if (clauses.length > MOST_CLAUSES) return false;
  return (
    !any(clauses, COMMAND, MAY_COMMAND, DEPENDS) && !any(later, LIMITS) && !later.some(statesFault)
  );
}
