import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  LATEST_PROTOCOL_VERSION,
  ListToolsRequestSchema,
  McpError,
  SUPPORTED_PROTOCOL_VERSIONS,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import { z, ZodError } from 'zod';
import type { Api } from '@/client/api';
import { version } from '@/package.json';
import { explanationOf, messageOf } from '@/server/errors';
import { clipped, Pager } from './pages';
import type { ToolSet } from './set-names';
import type { Tool } from './tool';
import { briefTools } from './tools/brief';
import { challengeTools } from './tools/challenge';
import { elenTools } from './tools/elen';
import { logTools } from './tools/logs';
import { proposeTools } from './tools/propose';
import { reviewTools } from './tools/review';
import { memoryTools } from './tools/search';

const TOOLS: Record<ToolSet, Tool[]> = {
  review: reviewTools,
  challenge: challengeTools,
  propose: proposeTools,
  brief: briefTools,
  logs: logTools,
  elen: elenTools,
  memory: memoryTools,
};

const INSTRUCTIONS =
  "Decision Ledger keeps this project's engineering decisions. What you add is recorded as an " +
  "agent's word. Only the developer rules, selects, approves and sends.";

const PERSONS_ACTIONS = 'rule select defer decide approve send implement revert'.split(' ');

const serverInfo = { name: 'dlg', version };
const capabilities = { tools: {} };

/** The SDK's own schema insists on details of the client, which a script leaves out. */
const InitializeRequest = z.object({
  method: z.literal('initialize'),
  params: z.object({ protocolVersion: z.string().optional() }).optional(),
});

/** Lends the API to one call. */
export type WithApi = (
  call: (api: Api) => Promise<string>,
  options?: { anywhere?: boolean; lingers?: boolean },
) => Promise<string>;

/** The SDK's `McpServer` would answer an unknown tool with a result, where -32602 is expected. */
export function createMcpServer(sets: ToolSet[], withApi: WithApi): Server {
  const tools = [...new Set(sets)].flatMap((set) => TOOLS[set]);
  const server = new Server(serverInfo, { capabilities });
  const pager = new Pager();
  const unknownTool = sets.includes('elen') ? ErrorCode.MethodNotFound : ErrorCode.InvalidParams;

  server.setRequestHandler(InitializeRequest, ({ params }) => ({
    protocolVersion:
      SUPPORTED_PROTOCOL_VERSIONS.find((known) => known === params?.protocolVersion) ??
      LATEST_PROTOCOL_VERSION,
    capabilities,
    serverInfo,
    instructions: INSTRUCTIONS,
  }));

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ listing }) => listing),
  }));

  server.setRequestHandler(
    CallToolRequestSchema,
    async ({ params }, { signal, sendNotification }) => {
      const tool = tools.find(({ listing }) => listing.name === params.name);
      if (!tool) {
        await noteAttempt(withApi, params.name);
        throw new McpError(unknownTool, `There is no tool ${params.name}.`);
      }

      // decisiontrail answers bad arguments with a protocol error, where our own tools explain.
      const isElen = elenTools.includes(tool);
      const fault = isElen && !params.arguments?.page && tool.faultIn(params.arguments);
      if (fault) throw new McpError(ErrorCode.InvalidParams, clipped(fault));

      const progressToken = params._meta?.progressToken;
      let progress = 0;
      const report = (message: string): void => {
        if (progressToken === undefined) return;
        const told = { progressToken, progress: ++progress, message };
        sendNotification({ method: 'notifications/progress', params: told }).catch(() => undefined);
      };

      const options = { anywhere: isElen, lingers: tool.lingers };
      return withApi(
        (api) => pager.call(api, tool, params.arguments, { signal, report }),
        options,
      ).then(
        (text) => result(text, false),
        (error: unknown) => result(clipped(explain(error)), true),
      );
    },
  );

  return server;
}

/** No tool decides, so a call to one that would is an attempt at the person's action. */
async function noteAttempt(withApi: WithApi, toolName: string): Promise<void> {
  const command = toolName
    .toLowerCase()
    .split(/[^a-z]+/)
    .find((word) => PERSONS_ACTIONS.includes(word));
  if (!command) return;

  await withApi((api) => api.audit.noteRefusal.mutate({ command }).then(() => '')).catch(() => '');
}

function result(text: string, isError: boolean): CallToolResult {
  return { content: [{ type: 'text', text }], isError };
}

function explain(error: unknown): string {
  const explained = explanationOf(error);
  if (explained) return `${explained.message}\n${explained.fix}`;
  return error instanceof ZodError ? z.prettifyError(error) : messageOf(error);
}
