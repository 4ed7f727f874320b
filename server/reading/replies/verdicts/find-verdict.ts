import { namesOthers, namesThePast, reportsSpeech } from '../words/voice';
import { isOnADetail } from './doubts';
import { verdictAt, verdictInSlot, type Verdict } from './phrases';

const LABEL =
  /^[^\p{L}\p{N}"“]{0,8}(?:(?:my|our|final|updated|revised|new|current) ){0,2}(?:verdict|stance|position|vote|assessment|opinion|take|view|response|decision|conclusion|answer|call|status|result|resolution|disposition|action(?: taken)?|recommendation|evaluation|judge?ment|ruling|outcome|verification|now|me)(?: \(\w+\)|(?<=verdict) \w+(?=:))?(?: ?[:=—–→-]| is\b|$)\s*/iu;
/** Other labels, such as "Response", may be followed by any sentence. */
const SLOT = /verdict|stance|vote|disposition/i;
const CLAUSE_START =
  /^|[.!?]["”]?\s|[:;,([—–→=]| - |->|\b(?:so|but) |(?=\p{Extended_Pictographic})|(?<=\w) (?=(?:DIS)?AGREE|PARTIAL|UNSURE)/gu;
/** Makes the verdict that follows a supposition, a denial, or one on something else. */
const UNSAFE_LEAD =
  /\b(?:if|unless|whether|once|when|until|provided|assuming|would|could|might|may|maybe|perhaps|probably|lean\w*|tempted|neither)\b(?![^,]*[—–] ?$)|['’]d\b|(?:\b(?:not|never|to|than|from|is|was|as|or|say|I|we|people)|n['’]t)\W*$/i;
const OTHER_POINT = /\b[A-Z]\d{1,3}\]?[:,]? ?$|[.!?] \[?[A-Z]\d{1,3}\b/;
const MOST_CLAUSES = 40;

export interface Found extends Verdict {
  /** What stands before it and its label. */
  lead: string;
  isLabelled: boolean;
}

export function hasVerdictLabel(text: string): boolean {
  return LABEL.test(text);
}

/** The first clause that is a verdict, unless what leads up to it makes it someone else's. */
export function findVerdict(text: string): Found | null {
  let loose: Found | null = null;
  let clauses = 0;

  for (const start of text.matchAll(CLAUSE_START)) {
    if (clauses++ > MOST_CLAUSES) break;

    const lead = text.slice(0, start.index + start[0].length);
    const label = LABEL.exec(text.slice(lead.length))?.[0] ?? '';
    const read = SLOT.test(label) ? verdictInSlot : verdictAt;
    const verdict = read(text.slice(lead.length + label.length));
    if (!verdict) continue;

    const form = label && verdict.form === 'label' ? 'declared' : verdict.form;
    const found = { ...verdict, form, lead, isLabelled: label !== '' };
    if (!isExpected(found)) continue;
    if (!isOwn(found)) return loose;

    // In "Reject on overflow: agree", the word that only may be a verdict is the topic.
    if (!found.isLoose || label || found.form === 'declared') return found;
    if (loose || /\w/.test(found.rest.slice(0, 3)) || /^[.:]| [—–-]/.test(found.rest))
      return loose ?? found;
    loose = found;
  }
  return loose;
}

/** After a topic any verdict is. After an argument, "I agree that …" concedes a detail. */
function isExpected(found: Found): boolean {
  const { lead, form, phrase, rest } = found;
  if (found.isLabelled) return true;
  if (found.isLoose && rest.startsWith(' in ') && /\w/.test(lead)) return false;
  // With no check before it, "Pass" may decline to answer.
  if (/\bpass$/i.test(phrase) && !/\w/.test(lead)) return !/\w/.test(rest);
  if (!/\w/.test(lead))
    return (
      !found.isLoose ||
      /\bI |^\W*[a-z]|[A-Z]{4}/.test(phrase) ||
      !/^ (?!(?:the|as|for|because|in) )\w/.test(rest)
    );
  if (/\w $/.test(lead) && form === 'declared')
    return lead.length < 60 && /^(?:[:.]| [—–-]|$)/.test(rest);
  if (form === 'declared') return true;

  const afterTopic = /^[^.!?;]{0,160}(?:[:?—–→(-]\W*|\. )$/.test(lead);
  const standsOut = /[A-Z]/.test(phrase) || /[:—–] ?$/.test(lead) || !/\w/.test(rest);
  if (found.isLoose) return afterTopic && standsOut && !/^,/.test(rest);
  if (found.stance === 'UNSURE' || /^\W*part\w+$/.test(phrase))
    return afterTopic && (form === 'label' || !lead.endsWith('. '));
  return !isOnADetail(found) || (afterTopic && (found.stance !== 'AGREE' || !lead.endsWith('. ')));
}

function isOwn({ lead, phrase, isLabelled, form }: Found): boolean {
  const sentence = lead.split(/[.!?]\s/).at(-1) ?? '';
  const isQuoted =
    lead.split(/["“”]/).length % 2 === 0 || /`[^`]+$/.test(lead.replace(/`[^`]*`/g, ''));
  if (isQuoted || OTHER_POINT.test(lead)) return false;
  if (isLabelled) return !/\b(?:primary|their|his|her)\W*$/i.test(sentence);

  if (namesThePast(sentence) && !/\bnow\b/i.test(phrase)) return false;
  if (namesOthers(form === 'declared' ? sentence : lead) || reportsSpeech(sentence)) return false;
  return !UNSAFE_LEAD.test(sentence);
}
