// Whose verdict is it, and does it hold now? A needless match only makes a passage unclear.

const OTHERS =
  /\b(?:[Rr]eviewers? (?:[A-Z]|\d)\b|(?:[Oo]ther|[Aa]nother|[Bb]oth|[Ff]irst|[Ss]econd) (?:[Rr]eviewer|model|agent)|[Tt]he others\b|Claude|(?:Chat)?GPT|Gemini|Codex|Grok|Copilot|DeepSeek|Mistral|Llama|Qwen|Kimi|Opus|Sonnet)/;
const SPEECH =
  /\b(?:sa(?:id|ys)|wr(?:ote|ites)|argue[sd]|voted|marked|according to|quot(?:ed|ing))\b/i;
const PAST =
  /\b(?:previously|formerly|initially|originally|at first|used to|last (?:round|time)|round \d|was\W*$|(?:previous|earlier|prior|former|initial|original|old) (?:round|verdict|stance|position|view|review|reply|response|answer|take))/i;
const SUPPOSED =
  /^\W*(?:if|suppose|example|sample|draft|thinking|thought process)\b|\b(?:for example|e\.g|hypothetical\w*|like (?:this|so)|(?:would|will|might|could) (?:be|look|write|say|answer|argue|change)|devil['’]s advocate)\b/i;
const VIEWS =
  /\b(?:positions?|views?|verdicts?|stances?|votes?|reviews?|assessment|take|so far)\b|^(?:\S+ )?\S+$/i;
const OWN =
  /\b(?:now|updated|revised|final|current|this round|where I|my (?!previous|earlier|prior|last)\w+|(?:responses?|reply|rebuttal|review|critique|feedback|comments|assessment) (?:to|of|on))\b/i;

export function namesOthers(text: string): boolean {
  return OTHERS.test(text);
}

export function namesThePast(text: string): boolean {
  return PAST.test(text);
}

export function reportsSpeech(text: string): boolean {
  return SPEECH.test(text) || /\b(?:primary(?:['’]s|:)|your?\b)/i.test(text);
}

/** Whether a heading or lead-in announces verdicts that are not the reviewer's present ones. */
export function introducesOthers(leadIn: string): boolean {
  const sentence =
    leadIn
      .slice(-300)
      .split(/[.!?] (?=[A-Z])/)
      .at(-1) ?? '';
  if (SUPPOSED.test(sentence)) return true;
  if (OWN.test(sentence)) return false;

  const isElsewhere =
    OTHERS.test(sentence) ||
    /primary['’]s/i.test(sentence) ||
    PAST.test(sentence.replace(/round \d/i, ''));
  return SPEECH.test(sentence) || (isElsewhere && VIEWS.test(sentence));
}

/** A title such as "Gemini's review" is a signature at the top of a reply, and a report elsewhere. */
export function maySign(title: string): boolean {
  return OTHERS.test(title) && !SPEECH.test(title) && !/reviewer \w['’]s (?!re)|other/i.test(title);
}
