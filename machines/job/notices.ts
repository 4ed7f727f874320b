/** What a job's runs left for the person to know, each once. */
export function noticesOf(runs: { agent: string; notices: string[] }[]): string[] {
  const lines = runs.flatMap(({ agent, notices }) => notices.map((text) => `${agent}: ${text}`));
  return [...new Set(lines)];
}
