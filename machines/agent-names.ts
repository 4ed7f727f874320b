/** The programs whose plans a hook can hold, as people know them. */
export const AGENT_NAMES = {
  claude: 'Claude Code',
  codex: 'Codex',
  gemini: 'Gemini CLI',
};
