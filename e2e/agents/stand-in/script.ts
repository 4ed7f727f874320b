/** Something the model tries to do, which each API turns into a call of its CLI's own tool. */
export type Action =
  | { do: 'read'; path: string }
  /** Only opencode is asked to. */
  | { do: 'search'; pattern: string; include: string }
  | { do: 'write'; path: string; content: string }
  | { do: 'shell'; command: string }
  /** A tool of the MCP server that the CLI knows as `dlg`, or Claude Code as `server`. */
  | { do: 'mcp'; server?: string; tool: string; args: object }
  /** Writes a plan and leaves plan mode with it. Codex has no tool for that: its plan is an answer. */
  | { do: 'plan'; text: string }
  /** Gemini CLI grants full access to a model that enters plan mode and leaves it again. */
  | { do: 'escapeThroughPlanMode' };

/** The first rule that matches the prompt is followed: its actions in turn, then its answer. */
export interface ModelRule {
  when?: string;
  unless?: string;
  /** Said in the same reply as the first action. */
  firstSays?: string;
  actions?: Action[];
  answer?: string;
  /** The first reply breaks off after these words, and the CLI has to ask again. */
  breaksOffAfter?: string;
  /** Replies with this HTTP error instead, whose message is `answer`. */
  status?: number;
  /** Never gives the answer. */
  hang?: boolean;
}

export interface ToolCall {
  name: string;
  input: object | string;
}

/** What every request is said to have used. The cached and reasoning tokens are parts. */
export const TOKENS = { input: 1200, cached: 200, output: 57, reasoning: 7 };

/** One vendor's wire format. */
export interface ModelApi<Body> {
  path: RegExp;
  /** The texts that the CLI sent on the user's behalf. */
  userTexts(body: Body): string[];
  toolResults(body: Body): unknown[];
  toolCalls(action: Action, body: Body): ToolCall[];
  /** The server-sent events of a reply. */
  reply(parts: (ToolCall | string)[], id: string): object[];
  /** How many of them come after the last words. */
  closingEvents: number;
}
