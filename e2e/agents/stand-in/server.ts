import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { anthropic } from './anthropic';
import { compression, google } from './google';
import { openai } from './openai';
import type { ModelApi, ModelRule } from './script';

interface ModelRequest {
  /** The prompt, among whatever the CLI added to it. */
  userText: string;
  /** The whole request, as JSON. */
  body: string;
}

export interface StandIn {
  url: string;
  requests: ModelRequest[];
  setRules(rules: ModelRule[]): void;
  close(): Promise<void>;
}

const apis: ModelApi<unknown>[] = [anthropic, openai, google];

/** Serves the model APIs of Claude Code, Codex and Gemini CLI on loopback, following a script. */
export async function startStandIn(rules: ModelRule[] = []): Promise<StandIn> {
  const requests: ModelRequest[] = [];

  async function respond(request: IncomingMessage, response: ServerResponse) {
    if (compression.path.test(request.url ?? '')) {
      response.writeHead(200, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify(compression.reply));
    }

    const api = apis.find(({ path }) => path.test(request.url ?? ''));
    if (!api || request.method !== 'POST') return refuse(response, 404, 'No such route.');

    const body = await json(request);
    const userText = api.userTexts(body).join('\n');
    requests.push({ userText, body: JSON.stringify(body) });

    const rule = rules.find(
      ({ when = '', unless }) => userText.includes(when) && !(unless && userText.includes(unless)),
    );
    if (!rule) return refuse(response, 400, 'No rule of the stand-in matches this prompt.');
    if (rule.status) return refuse(response, rule.status, rule.answer);

    // Each request repeats the conversation, so its tool results tell how far the script has got.
    const calls = (rule.actions ?? []).flatMap((action) => api.toolCalls(action, body));
    const call = calls[api.toolResults(body).length];
    if (!call && rule.hang) return;

    const id = String(requests.length);
    if (rule.breaksOffAfter && requests.length === 1) {
      return stream(response, api.reply([rule.breaksOffAfter], id).slice(0, -api.closingEvents));
    }
    const words = rule.firstSays && call === calls[0] ? [rule.firstSays] : [];
    stream(response, api.reply([...words, call ?? rule.answer ?? ''], id));
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error) => refuse(response, 400, String(error)));
  });
  // With its connection merely dropped, Gemini CLI would ask the proxy again without end.
  server.on('connect', (_request, socket) =>
    socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    setRules: (next) => void (rules = next),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function stream(response: ServerResponse, events: object[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if ('type' in event) response.write(`event: ${event.type}\n`);
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/** opencode passes on a message only if the error has a type. Otherwise it names the status. */
function refuse(response: ServerResponse, code: number, message?: string) {
  response.writeHead(code, { 'content-type': 'application/json' });
  response.end(
    JSON.stringify(
      message
        ? { type: 'error', error: { type: 'error', code, message } }
        : { error: { code, message: 'Refused as scripted.' } },
    ),
  );
}
