// What teams call the parts of a record, in the languages in which records are commonly written.

const NAMES = {
  status:
    'status, state, current status, decision status, adr status, statut, état, estado, estatus, situação, stato, статус, ステータス, 状態, 状态, 狀態, 상태',
  date: 'date, decision date, date of decision, decided, decided on, date decided, accepted on, created, created on, date created, datum, entscheidungsdatum, erstellt, fecha, data, дата, 日付, 決定日, 作成日, 日期, 날짜',
  deciders:
    'deciders, decider, decision makers, decision maker, decided by, authors, author, entscheider, décideurs, decisores, autores, autor, auteur, 決定者, 决策者',
  domain: 'domain, category, area',
  tags: 'tags, keywords',
  supersedes:
    'supersedes, supercedes, replaces, obsoletes, ersetzt, remplace, reemplaza, substitui',
  supersededBy:
    'superseded by, superceded by, supersededby, replaced by, obsoleted by, ersetzt durch, remplacé par, reemplazado por, substituído por',
  metadata: 'metadata, meta, metadaten, header',
  context:
    'context, context and problem statement, context and problem, context and background, background, problem, problem statement, the problem, issue, motivation, why, kontext, kontext und problemstellung, hintergrund, problemstellung, contexte, contexte et problématique, contexto, contexto y problema, contexto e problema, contesto, kontekst, контекст, コンテキスト, コンテクスト, 背景, 文脈, 上下文, 맥락, 배경, 컨텍스트',
  drivers: 'decision drivers, drivers, constraints, goals, requirements, entscheidungstreiber',
  options:
    'considered options, options, options considered, alternatives, alternatives considered, considered alternatives, rejected alternatives, alternativen, optionen, betrachtete optionen, options envisagées, alternativas, alternativas consideradas, opciones consideradas, opções consideradas, альтернативы, варианты, 選択肢, 代替案, 検討した選択肢, 备选方案, 대안',
  decision:
    'decision, decisions, the decision, decision outcome, outcome, final decision, proposed decision, entscheidung, ergebnis, décision, decisión, decisão, decisione, besluit, beslissing, beslut, beslutning, decyzja, решение, 決定, 決定事項, 決定内容, 决策, 决定, 決策, 결정',
  // Stands in for the decision where a record has no section of that name.
  proposal: 'what, proposal, proposed solution, solution, resolution, summary, abstract, how',
  consequences:
    'consequences, implications, rationale, konsequenzen, folgen, conséquences, consecuencias, consequências, conseguenze, gevolgen, konsekvenser, konsekwencje, последствия, 結果, 影響, 后果, 影响, 결과',
  changelog:
    'changelog, history, revision history, change history, version history, revisions, änderungshistorie, änderungsprotokoll, historie, historique, historial, histórico, 変更履歴, 更新履歴, 改訂履歴, 履歴, 变更记录, 변경 이력',
  links: 'links, more information, related, related decisions, related adrs, references',
};

export type Role = keyof typeof NAMES;

const LONGEST_NAME = 100;
const ROLES = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(', ').map((name) => [folded(name), role as Role] as const),
  ),
);

/** The part that a heading or a label names, whatever its numbering, emphasis or remark. */
export function roleOf(label: string): Role | undefined {
  if (label.length > LONGEST_NAME) return undefined;
  const withoutRemark = label.replace(/[(（{].*|\s\/\s.*/, '').replace('&', ' and ');
  return ROLES.get(folded(withoutRemark));
}

/** Letters alone, in lower case. */
function folded(name: string): string {
  return name.normalize('NFKC').toLowerCase().replaceAll(/\P{L}/gu, '');
}
