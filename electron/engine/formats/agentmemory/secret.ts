import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { expandHome } from '../../../common/paths';
import { textOrNull } from '../../base/text';

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** An agent's config can pass on `${NAME}` without having filled it in. */
const usable = (value: string | null | undefined): string | null =>
  value?.trim().replace(/^\$\{.*\}$/, '') || null;

function secretOnDisk(env: NodeJS.ProcessEnv): string | null {
  const folder = join(homedir(), '.agentmemory');
  const envFile = expandHome(usable(env.AGENTMEMORY_ENV_FILE) ?? join(folder, '.env'));
  const saved = parseEnv(textOrNull(envFile) ?? '') as NodeJS.ProcessEnv;
  const dataFolder = usable(env.AGENTMEMORY_DATA_DIR) ?? usable(saved.AGENTMEMORY_DATA_DIR);
  const secretIn = (place: string | null): string | null =>
    place && usable(textOrNull(join(expandHome(place), 'secret')));
  return usable(saved.AGENTMEMORY_SECRET) ?? secretIn(dataFolder) ?? secretIn(folder);
}

/** The secret never crosses a network in the clear, and one on disk never leaves this machine. */
export function secretFor(url: URL, env: NodeJS.ProcessEnv = process.env): string | null {
  const given = usable(env.AGENTMEMORY_SECRET);
  if (!isLoopback(url)) return url.protocol === 'https:' ? given : null;
  return given ?? (env.AGENTMEMORY_CREDENTIAL_MODE === 'explicit' ? null : secretOnDisk(env));
}
