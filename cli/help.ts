export function examples(...commandLines: string[]): string {
  return ['', 'Examples:', ...commandLines.map((line) => `  ${line}`)].join('\n');
}
