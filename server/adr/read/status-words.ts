export type AdrStatus = 'accepted' | 'proposed' | 'rejected' | 'deprecated' | 'superseded';

/** What a word says of a record. `built` is accepted, unless the record calls itself a proposal. */
export type Meaning = AdrStatus | 'built' | 'supersedes';

/** Patterns for whole words. The first that fits counts, so `obsoleted by` precedes `obsoleted`. */
const WORDS: Record<Meaning, string[]> = {
  supersedes: ['super[sc]ee?des|superseding|replaces|obsoletes'],
  superseded: [
    'super[sc]ee?ded|(?:replaced|obsoleted)(?=[ _-](?:by|with))|replaced$',
    'ersetzt|abgelöst|überholt',
    'remplacée?|(?:reemplazad|sustituid|substitu[ií]d|sostituit)[oa]|замен[её]н[оа]?',
    '置換|置き?換え|差し?替え|代替|[已被]+(?:取代|替代)|대체됨?',
  ],
  deprecated: [
    'deprecated|obsoleted?|outdated|reverted|reversed|retired|revoked|rescinded|archived',
    'no longer (?:valid|applies|stands|applicable|relevant|in (?:use|force|effect))',
    'veraltet|obsolet[oa]?|aufgehoben|widerrufen|hinfällig|ungültig|außer kraft|nicht mehr gültig',
    'obsolète|dépréciée?|depreciad[oa]|устарел[оа]?',
    '非推奨|廃止|廃棄|破棄|失効|無効|已?弃用|已?废弃|폐기됨?',
  ],
  rejected: [
    "rejected|declined|abandoned|withdrawn|cancell?ed|dropped|not adopted|won['’]t (?:do|fix)",
    'abgelehnt|verworfen|zurückgezogen|zurückgewiesen',
    'rejetée?|refusée?|(?:rechazad|rejeitad)[oa]|отклон[её]н[оа]?',
    '却下|棄却|否決|否認|拒否|不採用|不採択|不承認|(?:採用)?見送り|撤回|取り?下げ|中止|已?拒绝|거부됨?|기각됨?',
  ],
  proposed: [
    'propos(?:ed|al|ée?|t[oa])|draft|pending|on hold|open|wip|in progress|deferred|postponed',
    '(?:(?:in|under|(?:ready|open) for|awaiting|needs) )?(?:review|discussion)|last call|rfc(?![ -]?\\d)',
    'awaiting (?:approval|acceptance)|under consideration',
    'vorgeschlagen|vorschlag|entwurf|offen|ausstehend|zurückgestellt|vertagt',
    '(?:in|zur) (?:diskussion|prüfung|abstimmung|arbeit|bearbeitung)',
    'brouillon|propuest[oa]|borrador|rascunho|предлож\\p{L}+|черновик',
    '(?:承認|レビュー)待ち|提案中?|検討中|議論中|審議中|レビュー中|保留中?|草案|草稿|下書き|ドラフト|已?提议|제안됨?',
  ],
  accepted: [
    'accepted|approved|adopted|agreed|decided|active|final(?:i[sz]ed)?|ratified|in (?:force|effect)',
    'reinstated|re-?(?:accepted|approved|adopted|activated)',
    'akzeptiert|angenommen|beschlossen|entschieden|genehmigt|freigegeben|verabschiedet|gültig|aktiv',
    '(?:accepté|approuvé|adopté)e?|(?:aceptad|aprobad|aceit|aprovad|accettat)[oa]|geaccepteerd|принят[оа]?',
    '承認|採用中?|採択|受理|受諾|受け?入れ?|決定|確定|合意|有効|已?(?:接受|采纳|批准)|승인됨?|채택됨?',
  ],
  built: ['implemented|done|completed?|shipped|umgesetzt|implementiert|実装済み?|完了'],
};

/** Japanese endings that leave a word's meaning as it is, which `しない`, `予定` and `中` do not. */
const ENDING = '(?:済み?|され(?:た|ました)|られ(?:た|ました)|し(?:た|ました)|する|です)?';

const PATTERNS = Object.entries(WORDS).map(([meaning, words]) => ({
  meaning: meaning as Meaning,
  pattern: new RegExp(`^(?:${words.join('|')})${ENDING}(?!\\p{L})`, 'iu'),
}));

/** The status word that `text` opens with. */
export function openingWord(text: string): { meaning: Meaning; length: number } | null {
  for (const { meaning, pattern } of PATTERNS) {
    const [word] = pattern.exec(text) ?? [];
    if (word) return { meaning, length: word.length };
  }
  return null;
}
