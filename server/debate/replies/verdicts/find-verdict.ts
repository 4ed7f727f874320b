import { isAboutThePoint } from './hedges';
import { ORDINARY_WORD, strictVerdictAt, verdictAt, type Verdict } from './phrases';
import { namesOthers, namesThePast, reportsSpeech } from './voice';

const LABEL_WORDS =
  '(?:(?:my|final|updated|revised|new|current) ){0,2}(?:verdict|stance|position|vote|assessment|opinion|take|view|response|decision|conclusion|answer|call)|now|me';
const LABEL = new RegExp(
  `^[^\\p{L}\\p{N}"“]{0,8}(${LABEL_WORDS})(?: \\(\\w+\\))?(?: ?[:=—–→-]| is\\b|\\n|$)\\s*`,
  'iu',
);
const YES_OR_NO = /^\W{0,4}(?:do I )?agree\?:? \W{0,4}(?:(yes)|no)(?= ?[.,;:—–-]|$)/i;
const SIGN_ALONE = /^(?:([✅✔✓👍])|[❌✗✘👎])\ufe0f?(?= —|$)/u;

const CLAUSE_START =
  /^|[.!?]\s|[:;,([\n—–→=]| - |->|\b(?:so|but) |(?=\p{Extended_Pictographic})|(?<=\w) (?=(?:DIS)?AGREE|PARTIAL|UNSURE)/gu;
const UNSAFE_LEAD =
  /\b(?:if|unless|whether|once|when|until|provided|assuming|would|could|might|may|maybe|perhaps|probably|lean\w*|tempted|neither)\b|['’]d\b/i;
/** In "Retry when it fails — AGREE" the condition is the point's, and not the verdict's. */
const CONDITION_IN_TOPIC = /(?<=\w) (?:if|unless|once|when|until)(?= [^,]{1,80}[—–:] ?$)/i;
const DANGLING =
  /(?:\b(?:not|never|hardly|to|than|from|is|was|as|or|say|write|answer)|n['’]t)\W*$/i;
const VERDICT_WORD = /\b(?:(?:dis)?agree[ds]?|unsure)\b/i;
const NAMED_BELOW = /\n[^\n:.]{1,40}:\W*$/;
const OTHER_POINT = /\b[A-Z]\d{1,3}\]?(?:[:,]| [—–-])? ?$/;
const TURNS_TO_OTHER_POINT = /[.!?] \[?[A-Z]\d{1,3}\b[^.!?\n]*$/;
const MOST_CLAUSES = 150;

/** `Verdict: …` and its kin. `null` if there is no such label, `'unreadable'` if its value is. */
export function labelledVerdict(text: string): Verdict | 'unreadable' | null {
  const answer = YES_OR_NO.exec(text);
  if (answer) return labelOf(answer, text);

  const [label, name = ''] = LABEL.exec(text) ?? [];
  if (label === undefined) return null;

  const value = text.slice(label.length);
  const sign = SIGN_ALONE.exec(value);
  const verdict = sign ? labelOf(sign, value) : verdictAt(value);
  if (!verdict) return /verdict|stance|vote/i.test(name) ? 'unreadable' : null;
  return verdict.form === 'label' ? { ...verdict, form: 'declared' } : verdict;
}

export function hasVerdictLabel(text: string): boolean {
  return LABEL.test(text) || YES_OR_NO.test(text);
}

/** The first clause that is a verdict, unless what leads up to it makes it someone else's. */
export function findVerdict(text: string): Verdict | null {
  const opening = verdictAt(text);
  if (opening) return opening;

  let clauses = 0;
  for (const start of text.matchAll(CLAUSE_START)) {
    if (clauses++ > MOST_CLAUSES) break;

    const from = start.index + start[0].length;
    const lead = text.slice(0, from);
    const labelled = labelledVerdict(text.slice(from));
    if (labelled === 'unreadable') return null;

    const verdict = labelled ?? strictVerdictAt(text.slice(from));
    if (verdict && /\bnow\b/i.test(verdict.phrase) && !namesOthers(lead)) {
      return reportsSpeech(sentenceOf(lead)) || UNSAFE_LEAD.test(sentenceOf(lead)) ? null : verdict;
    }
    if (verdict && isSafeAfter(lead, verdict, labelled !== null)) return verdict;
    if (verdict && !namesThePast(lead)) return null;
  }
  return null;
}

function isSafeAfter(lead: string, verdict: Verdict, labelled: boolean): boolean {
  const sentence = sentenceOf(lead);
  if (namesOthers(sentence) || namesThePast(sentence) || isInQuotes(lead)) return false;
  if (TURNS_TO_OTHER_POINT.test(lead)) return false;
  if (labelled) return !/\b(?:primary|their|his|her)\W*$/i.test(sentence);

  if (OTHER_POINT.test(sentence)) return false;
  if (namesOthers(lead) || reportsSpeech(sentence) || NAMED_BELOW.test(lead)) return false;
  const framing = verdict.form === 'declared' ? sentence.replace(CONDITION_IN_TOPIC, '') : sentence;
  if (UNSAFE_LEAD.test(framing) || DANGLING.test(sentence)) return false;
  if (/\w $/.test(lead) && /^[A-Z]{5}/.test(verdict.phrase)) return endsTopic(sentence, verdict);
  if (verdict.form === 'declared') return !/AGREE|PARTIAL|UNSURE/.test(lead);
  if (VERDICT_WORD.test(lead) || ORDINARY_WORD.test(verdict.phrase)) return false;

  // After an argument, "I agree that …" concedes a detail and "I cannot verify …" admits one.
  const afterTopic = /^[^.!?,;\n]{0,100}[:\n—–-]\W*$/.test(lead);
  if (verdict.stance === 'UNSURE') return afterTopic || verdict.form === 'label';
  return afterTopic || isAboutThePoint(verdict);
}

/** With no punctuation before it, as in "K1 Locking AGREE", a verdict has to end a short title. */
function endsTopic(topic: string, { rest }: Verdict): boolean {
  const isSentence =
    topic.length > 60 || /\b(?:I|we|they|people|others|not|agree\w*)\b/i.test(topic);
  return !isSentence && /^(?:[:.\n]| [—–-]|$)/.test(rest);
}

function sentenceOf(lead: string): string {
  return lead.split(/[.!?]\s|(?<!:)\n/).at(-1) ?? '';
}

function isInQuotes(lead: string): boolean {
  return lead.split(/["“”]/).length % 2 === 0 || /`[^`]+$/.test(lead.replace(/`[^`]*`/g, ''));
}

function labelOf([phrase, agrees]: RegExpExecArray, text: string): Verdict {
  const stance = agrees ? 'AGREE' : 'DISAGREE';
  return { stance, form: 'label', phrase, rest: text.slice(phrase.length) };
}
