import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export const session = (id: string, cwd: string, rest = {}) => ({
  id,
  cwd,
  project: 'shop',
  startedAt: '2026-12-20T10:00:00Z',
  status: 'completed',
  observationCount: 1,
  ...rest,
});

/** A loopback stand-in for agentmemory. The older generation ignores paging. */
export async function standIn(given = {}) {
  const state = {
    generation: 'newer',
    secret: null,
    sessions: [],
    observations: {},
    results: [],
    behaviour: 'normal',
    pageSize: 2,
    ...given,
  };
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, 'http://127.0.0.1');
    let body = '';
    for await (const chunk of request) body += chunk;
    const route = url.pathname.replace('/agentmemory/', '');
    requests.push({
      route,
      query: Object.fromEntries(url.searchParams),
      body: body && JSON.parse(body),
      authorization: request.headers.authorization,
    });
    if (state.behaviour === 'silent') return;
    if (state.behaviour === 'redirect') return response.writeHead(302, { location: '/elsewhere' }).end();
    if (state.behaviour === 'garbage') return response.end('<html>');
    if (state.secret && request.headers.authorization !== `Bearer ${state.secret}`)
      return response.writeHead(401).end('{}');
    if (route === 'search') return response.end(JSON.stringify({ results: state.results }));

    const rows =
      route === 'sessions' ? state.sessions : (state.observations[url.searchParams.get('sessionId')!] ?? []);
    if (state.generation === 'older') return response.end(JSON.stringify({ [route]: rows }));
    const start = state.behaviour === 'looping' ? 0 : Number(url.searchParams.get('cursor'));
    const end = start + state.pageSize;
    response.end(
      JSON.stringify({ [route]: rows.slice(start, end), nextCursor: end < rows.length ? String(end) : null }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, state, requests, close };
}
