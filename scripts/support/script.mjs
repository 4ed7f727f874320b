const OLDEST_NODE = '20.19.0';

/** A failure that is explained in full by its cause and its fix. */
export class ScriptError extends Error {
  constructor(cause, fix) {
    super(`${cause}\n${fix}`);
  }
}

/** Runs a script's body on a supported Node, and reports an expected failure without a stack. */
export function runScript(body) {
  Promise.resolve()
    .then(requireSupportedNode)
    .then(body)
    .catch((error) => {
      console.error(error instanceof ScriptError ? error.message : error);
      process.exit(1);
    });
}

function requireSupportedNode() {
  if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return;
  throw new ScriptError(
    `Decision Ledger needs Node ${OLDEST_NODE} or newer, and this is Node ${process.versions.node}.`,
    'Install a current version from https://nodejs.org, then run the command again.',
  );
}
