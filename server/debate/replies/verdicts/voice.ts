// Whose verdict is it, and does it hold now? These word lists only ever stop a verdict from being
// read, so a needless match costs a correction by hand and never a wrong stance.

const OTHERS =
  /\b(?:[Rr]eviewers? (?:[A-Z]|\d)\b|(?:[Oo]ther|[Aa]nother|[Bb]oth|[Ff]irst|[Ss]econd) (?:reviewer|model|agent)|[Tt]he others\b|Claude|(?:Chat)?GPT|Gemini|Codex|Grok|Copilot|DeepSeek|Mistral|Llama|Qwen|Kimi|Opus|Sonnet)/;
const PRIMARY =
  /\b(?:the (?:primary|author)\b(?! (?:key|database|node))|primary(?:['’]s|:|$)|you\b|your\b)/i;
const SPEECH =
  /\b(?:sa(?:id|ys)|wr(?:ote|ites)|claim(?:s|ed)|state[sd]|argue[sd]|vote[sd]|marked|according to|quot(?:e|ed|ing))\b/i;
const PAST =
  /\b(?:previously|formerly|initially|originally|at first|used to|last (?:round|time)|round \d|was\W*$|(?:previous|earlier|prior|former|initial|original|old)(?: (?:round|verdict|stance|position|view|review|reply|response|answer|take|thought|I\b|on\b)|\W*$|[,:)]))/i;
const SAMPLE = new RegExp(
  [
    /^\W*(?:if|suppose|example|sample|template|format|draft|thinking|thought process|legend|totals?|tally)\b/,
    /\b(?:for example|for instance|e\.g|hypothetical\w*|like (?:this|so))\b/,
    /\b(?:example|sample|template|(?:this|following|reply|expected) format)s?\W*$/,
    /\b(?:would|will|might|could) (?:be|look|write|say|answer|argue|change)\b/,
    /\b(?:devil['’]s advocate|steel-?man\w*|counter-?arguments?)\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const OWN_TITLE =
  /^(?!.*reviewer [A-Z\d]\b)(?:[\w .-]{0,20}\breview\b|round \d+\W*(?:$|(?:\w+ )?(?:response|reply|review))|.*\bsince\b)/i;
/** Reviewers are told their alias, and put it on their reply. */
const SIGNED_TITLE =
  /^(?:round \d+\W+)?reviewer \w\W+(?:round \d+\W*)?(?:response|reply|review|round \d+)\W*$/i;
const NOT_OWN_TITLE =
  /^(?!.*\bsince\b).*\b(?:previous|earlier|prior|last|example|sample)\b|['’]s review/i;
const PRIMARY_SPEAKS =
  /(?<!(?:response|reply) to the )primary(?:['’]s (?:position|verdict|view|stance|claim)s?)?:?$/i;
const PRESENT =
  /\b(?:now|updated|revised|final|current|requested|this round|where I (?:land|stand)|my (?:own )?(?:review|reply|response|answer|verdict|position|view|stance|take)s?)\b/i;

export function namesOthers(text: string): boolean {
  return OTHERS.test(text);
}

export function namesThePast(text: string): boolean {
  return PAST.test(text);
}

export function reportsSpeech(text: string): boolean {
  return PRIMARY.test(text) || SPEECH.test(text);
}

/** Whether a heading or lead-in announces verdicts that are not the reviewer's present ones. */
export function introducesOthers(leadIn: string): boolean {
  const sentence =
    leadIn
      .slice(-300)
      .split(/[.!?] (?=[A-Z])/)
      .at(-1) ?? '';
  if (PRESENT.test(sentence) && !/\b(?:would|if|example|your)\b/i.test(sentence)) return false;
  if (SIGNED_TITLE.test(sentence)) return false;
  if (OWN_TITLE.test(sentence)) return NOT_OWN_TITLE.test(sentence);
  return [PRIMARY_SPEAKS, OTHERS, SPEECH, PAST, SAMPLE].some((pattern) => pattern.test(sentence));
}
