import { decidingRule, type PermissionRule } from './permission-rules';
import type { Report } from './read-reports';

export interface Attribution {
  /** Null unless Claude Code's word has one reading. */
  authority: 'person' | 'rule' | null;
  reason: string;
}

const ANSWERS = new Map([
  ['user_permanent', 'you allowed it from now on'],
  ['user_temporary', 'you allowed it once'],
  ['user_abort', 'you dismissed the question'],
  ['user_reject', 'you refused it'],
]);

const EDITING_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];
const EDITING_COMMAND = /^\s*(mkdir|touch|rm|rmdir|mv|cp|sed)\s/;
const KNOWN_MODES = ['default', 'plan', 'acceptEdits', 'dontAsk', 'bypassPermissions'];

export function attribute(report: Report, rules: PermissionRule[]): Attribution {
  const { source, inTerminal } = report;
  if (source === undefined) return unattributed('Claude Code sent no source');
  if (source === 'hook') return unattributed('a hook decided');
  if (source === 'config') return attributeToSettings(report, rules);

  const answer = ANSWERS.get(source);
  if (!answer) return unattributed(`Claude Code sent “${source}”`);
  if (inTerminal) return { authority: 'person', reason: answer };

  return unattributed(
    'outside the terminal, Claude Code reports a saved rule’s match as the person’s',
  );
}

function attributeToSettings(report: Report, rules: PermissionRule[]): Attribution {
  const { mode = '', accepted } = report;
  if (mode === 'auto') return unattributed('auto mode was on');
  if (!KNOWN_MODES.includes(mode)) return unattributed('the permission mode was not known');
  if (accepted && modeAllows(report)) return unattributed('the mode allowed it');

  const rule = decidingRule(rules, report);
  if (rule?.effect !== (accepted ? 'allow' : 'deny')) {
    return unattributed('Claude Code’s settings decided and do not say how');
  }
  return {
    authority: 'rule',
    reason: `${accepted ? 'allowed' : 'refused'} by ${rule.text} in ${rule.file}`,
  };
}

function modeAllows({ mode, tool, command = '' }: Report): boolean {
  const edits = EDITING_TOOLS.includes(tool) || EDITING_COMMAND.test(command);
  return mode === 'bypassPermissions' || (mode === 'acceptEdits' && edits);
}

function unattributed(reason: string): Attribution {
  return { authority: null, reason };
}
