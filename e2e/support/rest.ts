import { expect } from 'vitest';
import type { TestServer } from './server';

/** A script written for the Go program's HTTP API, with or without the person's key. */
export function restClient(server: TestServer, key: string | null = server.key) {
  const headers = { 'X-Ledger': '1', ...(key && { Authorization: `Bearer ${key}` }) };

  /** `route` is as in "POST /problems". A string body is sent as it is. */
  function send(route: string, body?: object | string) {
    const [method, path] = route.split(' ');
    const text = typeof body === 'object' ? JSON.stringify(body) : body;
    return fetch(`${server.url}/api${path}`, { method, headers, body: text });
  }

  async function answer(status: number, route: string, body?: object | string) {
    const response = await send(route, body);
    const text = await response.text();
    expect(response.status, `${route}: ${text}`).toBe(status);
    return JSON.parse(text);
  }

  const call = (route: string, body?: object | string) => answer(200, route, body);

  async function ended({ job_id }: { job_id: string }) {
    const job = () => call(`GET /jobs/${job_id}`);
    await expect.poll(async () => (await job()).state, { timeout: 60_000 }).not.toBe('running');
    return job();
  }

  return { send, answer, call, ended };
}
