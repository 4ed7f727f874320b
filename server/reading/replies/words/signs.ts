// Broad signs that words may hold dissent. They do not say which kind: that is for a person to read.

const anyOf = (...sources: RegExp[]): RegExp =>
  new RegExp(sources.map(({ source }) => source).join('|'), 'im');

const CONTRAST =
  /\b(?:but|however|(?:al)?though|(?<!\/)except|that (?:being )?said|never?theless|nonetheless|whereas|(?:apart|aside) from|other than|with the exception|unfortunately|on the other hand|even so)\b|(?:^|[.,;:—–] ?)(?:and )?(?:yet\b|still,)/;
const CONDITION =
  /\b(?:unless|provided (?:that|we|you|the|it|there|this|an?)|providing (?:that|we|you|it|there|(?:the|an?) \w+ (?:is|are))|assuming|(?:as|so) long as|on (?:the |one )?condition|subject to|contingent|only (?:if|when|once|after|for|with|on|behind)|in (?:principle|theory|spirit)|on paper|up to a point|for now|in general|I (?:suppose|guess)|mind you|yes, if)\b/;
const SECOND_THOUGHT =
  /\b(?:second thoughts?|on reflection|scratch that|take (?:that|it) back|hold on)\b|(?:^|[.,;:—–] ?)(?:actually|wait|correction|hmm+)\b/;
const MISGIVING =
  /\b(?:caveats?|reservations?|concern(?:s|ed)?|worr(?:y|ies|ied)|doubts?|downsides?|drawbacks?|(?:one|the|only) (?:catch|trouble|snag)|one (?:more )?thing\b(?=[:,]| to| I| that)|(?:one|only|remaining) (?:\w+ )?(?:issue|problem|risk|gap|note|nit)|unsure|un(?:verified|tested|proven)|not (?:sure|convinced)|reluctant\w*)\b|[❌✗✘👎⚠🟡🔴]/u;
const DEMAND =
  /\b(?:(?:must|should|needs? to) (?:also|first|still)|(?:also|still) (?:must|should|needs?|los|fail|break|leak)\w*|before (?:we |you |it |this )?(?:merg|ship|releas|land)\w*|(?:must|should|needs? to|have to) [^.\n]{1,40} first|make sure|please|(?:must|should)[ -]fix|required (?:change|fix)\w*|I(?:['’]d| would)? (?:also )?(?:add|suggest|recommend|prefer))\b|[.;(] ?(?:just|add|ensure|enforce|consider)\b/;
const OBJECTION =
  /\b(?:disagree|object to|(?<!-)(?:an?|one|two|three|only|as|is|are|has|remains?) (?:\w+ )?blockers?|blockers?(?=[:)\]])|(?:is|are) blocking|blocking (?:issue|concern|problem)s?|show-?stopper|deal-?breaker|(?:not|never|cannot|\w+n['’]t) (?:be )?(?:agree|ship|merge|approve|ready|proceed)\w*|request(?:ing|ed)? changes|changes[ _](?:requested|required)|needs?[ _-](?:work|attention|changes|revisions?|rework)|must be fixed|(?:would|will|must) (?:block|veto) (?:the|this|it)|(?:cannot|can['’]t) support|no-go|(?:this|plan|proposal|approach|design) (?:is (?:wrong|broken|unsafe|flawed|dangerous|not (?:safe|acceptable))|(?:will not|won['’]t|cannot|does not) work))\b|^\W{0,6}(?:[\w ]{1,20}: )?(?:reject(?:ed)?|revise|block(?:ed)?)\b(?! \w)/;
const FAULT =
  /\b(?:los(?:e|es|t|s|ing)|drop(?:s|ped)?|break\w*|broken?|fail\w*|wrong\w*|incorrect\w*|bugs?|block(?:ers?|ing)|rac(?:e|es|y)|leak\w*|unsafe|insecure|vulnerab\w+|risk\w*|issues?|problem\w*|errors?|miss(?:es|ed|ing)|lack\w*|gaps?|flaw\w*|crash\w*|corrupt\w*|deadlock\w*|hangs?|stale|slow\w*|worse|danger\w*|overkill|ignor\w+|forg[eo]t\w*|delet\w+|wipes?|unbounded|twice|too \w+|never|nobody|nothing)\b/;
/** A word of approval, and then a sentence that names a fault. */
const FINE_THEN_FAULT = new RegExp(
  `\\b(?:fine|ok(?:ay)?|good|sure)[.;!]\\s+(?![^.\\n]{0,200}\\b(?:no|not|nothing|never|cannot|without|otherwise|fix|avoid|prevent)(?:e?s)?\\b)[^.\\n]{0,200}(?:${FAULT.source})`,
);
const AVERTS =
  /\b(?:no|not|nothing|nobody|cannot|without|otherwise|would|than|today|currently|(?:fix|avoid|prevent|stop|cover|handl|clos|remov|surviv)(?:e?s|e|ing)?)\b|n['’]t\b/i;
const NEGATION_OR_ADVICE =
  /\b(?:not?|cannot|without|should|must|needs|instead|fix|consider|suggest\w*|recommend\w*)\b|n['’]t\b/;

/** What only sounds like dissent: code, a fault that is denied, and a doubt that is over. */
const HARMLESS = new RegExp(
  anyOf(
    /`[^`\n]*`|"[^"\n]{1,80}"(?= (?:is|are|was)\b)|_|\b(?:real|valid|fair|legitimate) concern|\berror[ -](?:handling|paths?)|\bplease let me know/,
    /\b(?:no|not an?|without|any|zero|nothing|non)[ -](?:(?!but)\w+ ){0,2}?(?:concerns?|issues?|problems?|blockers?|blocking(?: \w+)?|reservations?|caveats?|doubts?|risks?|downsides?|gaps?|loss|errors?)(?: or \w+)?\b/,
    /\bnot (?:only|just|because)\b[^.;\n]{1,80}\bbut\b|\b(?:do not|don['’]t) disagree\b|\b(?:nothing|anything|all) but\b/,
    /\bI (?:previously|initially|originally) (?:disagreed|objected),? but\b/,
    /\bI (?:was |had )?(?:worried|wondered|feared) [^.;\n]{1,80}\bbut\b/,
    /\b(?:was|from|earlier|previous|wrong to|['’]s) (?:DISAGREE|PARTIAL|UNSURE)\b/,
    /\b(?:address|resolv|answer|settl|withdraw|cover|remov)\w* (?:my|the|that|this) (?:\w+ )?(?:concern|worry|doubt|reservation)s?/,
    /\b(?:concerns?|worry|doubts?) (?:is|are|was|were|has been|does) (?:now )?(?:addressed|resolved|answered|met|gone|not apply)/,
  ).source,
  'gi',
);

const RESERVATION = anyOf(CONTRAST, CONDITION, SECOND_THOUGHT, DEMAND, OBJECTION, FINE_THEN_FAULT);
const PLAIN_OBJECTION = anyOf(OBJECTION, FINE_THEN_FAULT);
const TURN = anyOf(CONTRAST, SECOND_THOUGHT);
const ANY_FAULT = anyOf(FAULT, OBJECTION);

export function hasReservation(text: string): boolean {
  const words = text.replace(HARMLESS, ' ');
  return RESERVATION.test(words) || MISGIVING.test(words.toLowerCase());
}

export function namesFault(text: string): boolean {
  return ANY_FAULT.test(text.replace(HARMLESS, ' '));
}

/** A sentence that names a fault as a fact, and not as one that is avoided or was there before. */
export function statesFault(text: string): boolean {
  return text
    .split(/[.!?]\s|\n/)
    .some((sentence) => namesFault(sentence) && !AVERTS.test(sentence));
}

/** The widest net, for words that would otherwise be passed over. */
export function mayDissent(text: string): boolean {
  return (
    hasReservation(text) || namesFault(text) || NEGATION_OR_ADVICE.test(text.replace(HARMLESS, ' '))
  );
}

/** "Do not ship", or "Sound, but it loses orders". */
export function plainlyObjects(text: string): boolean {
  const words = text.replace(HARMLESS, ' ');
  const turn = words.search(TURN);
  return (
    PLAIN_OBJECTION.test(words) ||
    (turn >= 0 &&
      !/^\w+ (?:I |nothing suggests|none\b|no\b)/i.test(words.slice(turn)) &&
      ANY_FAULT.test(words.slice(turn)))
  );
}

export function opensWithTurn(text: string): boolean {
  return text.search(TURN) === 0;
}
