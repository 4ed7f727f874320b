// A line here makes a tool built in.
export { claude } from './claude';
export { codex } from './codex';
export { cursor } from './cursor';
export { gemini } from './gemini';
export { opencode } from './opencode';
