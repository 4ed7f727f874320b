import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { buildProduct } from './steps/product.mjs';
import { watchServer } from './steps/server.mjs';
import { builtCli, root } from './support/paths.mjs';
import { runScript, ScriptError } from './support/script.mjs';

const PORT = Number(process.env.PORT ?? 3000);

// Next serves the pages with hot reload. Its rewrites lead to a real `dlg serve`, which gets this
// script's arguments and is rebuilt and restarted whenever its source changes.
runScript(async () => {
  await buildProduct(['server']);
  let api = await startApi('0');
  process.on('exit', () => api.process.kill());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());

  await servePages(api.port);
  console.log(`With hot reload: http://127.0.0.1:${PORT}/#key=${api.key}`);

  await watchServer(async () => {
    await buildProduct(['server']);
    api.process.kill();
    await api.ended;
    api = await startApi(api.port);
    console.log('Restarted the server');
  });
});

async function startApi(wantedPort) {
  const args = [builtCli, 'serve', '--no-browser', '--port', wantedPort, ...process.argv.slice(2)];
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
  process.env.DLG_DEV_API = `http://127.0.0.1:${apiPort}`;
  const { default: next } = await import('next');
  const httpServer = createServer();
  const pages = next({ dev: true, dir: root, hostname: '127.0.0.1', port: PORT, httpServer });
  await pages.prepare();

  httpServer.on('request', (request, response) => {
    // A rewrite changes Host but not Origin, so the server would take our own pages for foreign.
    if (request.headers.origin === `http://${request.headers.host}`) delete request.headers.origin;
    return pages.getRequestHandler()(request, response);
  });
  await once(httpServer.listen(PORT, '127.0.0.1'), 'listening');
}
