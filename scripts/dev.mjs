import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { createServer, request as httpRequest } from 'node:http';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildProduct } from './steps/product.mjs';
import { serverFolders } from './steps/server.mjs';
import { builtCli, inRoot, root } from './support/paths.mjs';
import { runScript, ScriptError } from './support/script.mjs';

const PORT = Number(process.env.PORT ?? 3000);
const SETTLE_MS = 200;

// Next serves the pages with hot reload. The API goes to a real `dlg serve`, which gets this
// script's arguments and is rebuilt and restarted whenever its source changes.
runScript(async () => {
  await buildProduct(['server']);
  let api = await startApi();
  await servePages(() => api.port);
  console.log(`With hot reload: http://127.0.0.1:${PORT}/#key=${api.key}`);

  process.on('exit', () => api.process.kill());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());

  for await (const file of sourceChanges()) {
    try {
      await buildProduct(['server']);
      api.process.kill();
      await api.ended;
      api = await startApi();
      console.log(`Restarted the server after a change to ${file}`);
    } catch (error) {
      console.error(error.message);
    }
  }
});

async function startApi() {
  const args = [builtCli, 'serve', '--no-browser', '--port', '0', ...process.argv.slice(2)];
  const child = spawn(process.execPath, args, {
    cwd: process.env.INIT_CWD,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');

  for await (const line of createInterface(child.stdout)) {
    const [, port, key] = /^http:\/\/127\.0\.0\.1:(\d+)\/#key=(\S+)$/.exec(line) ?? [];
    if (key) return { process: child, ended, port, key };
  }
  throw new ScriptError('The server did not start.', 'Its output above gives the cause.');
}

async function servePages(apiPort) {
  process.env.NEXT_TELEMETRY_DISABLED = '1';
  const { default: next } = await import('next');
  const server = createServer();
  const pages = next({
    dev: true,
    dir: root,
    hostname: '127.0.0.1',
    port: PORT,
    httpServer: server,
  });
  await pages.prepare();

  server.on('request', (request, response) => {
    if (/^\/(trpc|api|data)\//.test(request.url)) return forward(request, response, apiPort());

    // As in the built product, one page stands for every problem.
    request.url = request.url.replace(/^\/problems\/\d+/, '/problems/0');
    return pages.getRequestHandler()(request, response);
  });
  await once(server.listen(PORT, '127.0.0.1'), 'listening');
}

function forward(request, response, port) {
  const { method, url: path, headers } = request;
  const onward = httpRequest({ host: '127.0.0.1', port, method, path, headers }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers);
    pipeline(answer, response, () => {});
  });

  onward.on('error', () => response.destroy());
  request.pipe(onward);
}

/** Yields a changed file once for each burst of edits. */
async function* sourceChanges() {
  let changed;
  for (const folder of serverFolders) {
    watch(inRoot(folder), { recursive: true }, (_event, file) => (changed = `${folder}/${file}`));
  }

  while (true) {
    await sleep(SETTLE_MS);
    const file = changed;
    changed = undefined;
    if (file) yield file;
  }
}
