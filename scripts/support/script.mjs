const OLDEST_NODE = '20.19.0';
const PARENT_CHECK_MS = 250;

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
    .then(stopWithNpm)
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

/** npm passes a signal only to the shell between it and us, and some shells pass nothing on. */
function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;

  const shell = process.ppid;
  setInterval(() => {
    if (process.ppid !== shell) process.kill(process.pid, 'SIGTERM');
  }, PARENT_CHECK_MS).unref();
}
