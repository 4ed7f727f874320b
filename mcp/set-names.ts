// Apart from the tools, so that the CLI can show its help without loading them.

export const TOOL_SETS = ['review', 'propose', 'brief'] as const;

export type ToolSet = (typeof TOOL_SETS)[number];
