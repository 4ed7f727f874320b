import { isEarlier } from './hedges';
import { openingWord, type Meaning } from './status-words';

/** Ways to undo a decision that are no status word, or not in this form. */
const UNDOING =
  /\b(?:revert|revers(?:e|al|ing)\b|undo|undid|overturn|overrul|overrid|abandon|withdr[ae]w|retract|scrapp|discard|discontinu|ditch|shelv|suspend|paus|reopen|reconsider|invalid|void\b|(?:roll|back|walk)\w* (?:\w+ ){0,2}(?:back|out of)\b|rollback|mov\w+ away|no longer|any ?more|(?:not|never|n['’]t) (?:be |been )?(?:apply|follow|use|valid|stand|hold|in (?:force|effect))|rückgängig|zurückgenommen|nicht mehr)/i;
const WAITING =
  /\b(?:await|wait|tentative|maybe|perhaps|probably|possibly|unconfirmed|tb[cd]\b|(?:not|yet to be|to be|needs?|requires?|still) (?:\S+ ){0,3}(?:approv|confirm|ratif|sign|final|agree|decid|vote)|steht (?:noch )?aus)/i;
/** What may wait, or be left undone, while the decision stands. */
const WORK =
  /\b(?:implement|roll-?out|deploy|migrat|release|merge|build|work|follow-up|amend|phase|umsetzung)/i;
const THE_RECORD =
  /\b(?:(?:this|the|that|our|its(?: \w+)?) (?:adr|decision|record|proposal|rfc)\b(?!['’]| (?:to|about)\b)|this (?:approach|choice|design|policy|one)\b|diese[rs]? (?:adr|entscheidung))/i;
/** The sentence names nothing that it could be about instead. */
const NOTHING_ELSE =
  /^\W*(?:(?:update|note|edit|but|and|however|later|since|then|in|on|as of)\b[\W\d]*)*(?:it|this(?= (?:is|was|has|had|got|does|did|no)\b)|no longer|not|never|do not|don['’]t|rolled|undone|overturned|scrapped|suspended|paused|reopened|shelved)\b|\b(?:ed|\w+ed|undid|withdrew|do|use|follow|from) (?:it|this)(?= *$| (?:back|in|on|after|because|since|any ?more|later|again)\b)/i;
/** The record does the retiring, or only a part of it is retired, or not yet. */
const HARMLESS =
  /\b(?:(?:parts?|sections?|portions?|rest|\w+ing|\w+s) (?:\S+ )?(?:of|in)|by) (?:this|the) (?:adr|decision|record)|\b(?:part(?:ly|ially)|in part|will|would|(?<!(?:in|of|on|since|\d) )may|might|could|can|if|should|until|unless|to be|(?:not|never) (?:be |been )?(?:super[sc]e|re[vpj]|deprec))|\b(?:this|it)(?: adr| decision| record| proposal)? (?:\w+ly |also )?(?!was\b|is\b|has\b|does\b)\w+s\b/i;

/**
 * The statement that may take back an acceptance in words that make no claim. It errs towards
 * doubt, which costs a warning, where a wrong `accepted` is told to agents as a standing decision.
 */
export function misgivingIn(statements: string[], accepting: string): string | undefined {
  return statements.find((statement) => {
    const sentences = statement.split(/(?<=[.!?;。])\s+/);
    return sentences.some(takesBack) || (statement === accepting && sentences.some(stillWaits));
  });
}

function takesBack(sentence: string): boolean {
  return sentence.split(/[,:()—–]| - |[.!;]$| (?:because|after|when|as(?! of)) /).some((clause) => {
    const undoes = UNDOING.test(clause) || has(clause, ['rejected', 'deprecated', 'superseded']);
    const isOfRecord = THE_RECORD.test(clause) || NOTHING_ELSE.test(clause);
    return undoes && isOfRecord && !HARMLESS.test(clause) && !isEarlier(clause);
  });
}

/** In the very sentence that accepts, nothing but the work may still be open. */
function stillWaits(sentence: string): boolean {
  const clauses = sentence.split(/[,()—–]| - | but /);
  const at = clauses.findIndex((clause) => has(clause, ['accepted']));
  if (at < 0) return false;

  return (
    /[?？]/.test(sentence) ||
    clauses.slice(at + 1).some((clause) => {
      const opening = clause.replace(/^\W*(?:(?:still|now|currently) )?/i, '');
      const waits =
        WAITING.test(clause) ||
        /\b(?:pending|outstanding|ausstehend)\b/i.test(clause) ||
        /^(?:under|in|on) /i.test(opening.slice(0, openingWord(opening)?.length ?? 0));
      return waits && !WORK.test(clause);
    })
  );
}

function has(text: string, meanings: Meaning[]): boolean {
  return [...text.matchAll(/(?<!\p{L})\p{L}/gu)].some(({ index }) =>
    meanings.some((meaning) => meaning === openingWord(text.slice(index))?.meaning),
  );
}
