import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { errorCode } from '../../../common/errors';
import { localPath } from '../../../common/system/path-forms';
import { isRecord } from '../../base/json';
import { textOrNull } from '../../base/text';
import type { FormatOptions, ServerFormat } from '../common/format';

const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** An agent's config can pass on `${NAME}` without having filled it in. */
const usable = (value: string | null | undefined): string | null =>
  value?.trim().replace(/^\$\{.*\}$/, '') || null;

function secretOnDisk(env: NodeJS.ProcessEnv): string | null {
  const folder = join(homedir(), '.agentmemory');
  const envFile = localPath(usable(env.AGENTMEMORY_ENV_FILE) ?? join(folder, '.env'));
  const saved = parseEnv(textOrNull(envFile) ?? '') as NodeJS.ProcessEnv;
  const dataFolder = usable(env.AGENTMEMORY_DATA_DIR) ?? usable(saved.AGENTMEMORY_DATA_DIR);
  const secretIn = (place: string | null): string | null =>
    place && usable(textOrNull(join(localPath(place), 'secret')));
  return usable(saved.AGENTMEMORY_SECRET) ?? secretIn(dataFolder) ?? secretIn(folder);
}

/** The secret never crosses a network in the clear, and one on disk never leaves this machine. */
export function secretFor(url: URL, env: NodeJS.ProcessEnv = process.env): string | null {
  const given = usable(env.AGENTMEMORY_SECRET);
  if (!isLoopback(url)) return url.protocol === 'https:' ? given : null;
  return given ?? (env.AGENTMEMORY_CREDENTIAL_MODE === 'explicit' ? null : secretOnDisk(env));
}

export const DEFAULT_URL = 'http://localhost:3111';
const TIMEOUT_MS = 4000;
const PAGE_SIZE = 500;
const MAX_PAGES = 100;
const MAX_ANSWER_BYTES = 64 << 20;

export type Json = Record<string, unknown>;

/** Already worded for the user. */
class ServerError extends Error {}

const givenAddress = ({ url }: FormatOptions): string => process.env.AGENTMEMORY_URL || url || DEFAULT_URL;

export const addressOf: ServerFormat['addressOf'] = (options) => ({
  address: givenAddress(options).replace(/\/\/[^/]*@/, '//'),
  variable: process.env.AGENTMEMORY_URL ? 'AGENTMEMORY_URL' : null,
});

function serverUrl(options: FormatOptions): URL {
  const address = givenAddress(options);
  if (!/^https?:\/\//.test(address) || !URL.canParse(address))
    throw new ServerError(`${addressOf(options).address} is not an http(s) URL.`);
  return new URL(address);
}

async function readBody(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > MAX_ANSWER_BYTES)
      throw new ServerError("The server's answer is over 64 MiB.");
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

function refusal(url: URL, status: number): string {
  if (status >= 300 && status < 400) return `${url.origin} answered with a redirect, which we do not follow.`;
  if (status !== 401 && status !== 403) return `${url.origin} answered with HTTP ${status}.`;
  return url.protocol === 'http:' && !isLoopback(url)
    ? `${url.origin} wants a secret (${status}), which we only send over https or to this machine.`
    : `${url.origin} refused the secret (${status}). Check AGENTMEMORY_SECRET, in the environment or in ~/.agentmemory/.env, and ~/.agentmemory/secret.`;
}

export async function call(
  options: FormatOptions,
  route: string,
  query: Record<string, string>,
  body?: Json,
): Promise<Json> {
  const server = serverUrl(options);
  const url = new URL(
    `${server.pathname.replace(/\/$/, '')}/agentmemory/${route}?${new URLSearchParams(query).toString()}`,
    server.origin,
  );
  const secret = secretFor(url);
  try {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      body: body && JSON.stringify(body),
      headers: {
        ...(body && { 'content-type': 'application/json' }),
        ...(secret && { authorization: `Bearer ${secret}` }),
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new ServerError(refusal(url, response.status));
    const answer = await readBody(response);
    if (isRecord(answer)) return answer;
    throw new SyntaxError();
  } catch (error) {
    if (error instanceof ServerError) throw error;
    if (error instanceof SyntaxError)
      throw new ServerError(`${url.origin} did not answer as agentmemory does.`);
    if (error instanceof Error && error.name === 'TimeoutError')
      throw new ServerError(`${url.origin} did not answer within ${TIMEOUT_MS / 1000} s.`);
    const code = errorCode(error instanceof Error ? error.cause : null);
    throw new ServerError(
      `${url.origin} cannot be reached${code ? ` (${code})` : ''}. Is agentmemory running?`,
    );
  }
}

export const recordsIn = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isRecord) : []);

/** Older servers send all rows at once. Newer ones page, and answer a bad cursor with page one. */
export async function listAll(
  options: FormatOptions,
  route: string,
  query: Record<string, string>,
): Promise<Json[]> {
  const pages: Json[][] = [];
  const seen = new Set<string>();
  let cursor: string | undefined;
  while (pages.length < MAX_PAGES) {
    const answer = await call(options, route, {
      ...query,
      limit: String(PAGE_SIZE),
      ...(cursor && { cursor }),
    });
    if (!Array.isArray(answer[route])) throw new ServerError(`The server's answer has no list of ${route}.`);
    const next = answer.nextCursor;
    if (typeof next === 'string' && seen.has(next)) break;
    pages.push(recordsIn(answer[route]));
    if (typeof next !== 'string' || next === '') break;
    seen.add((cursor = next));
  }
  return pages.flat();
}
