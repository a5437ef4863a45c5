import { AGENTS, knownAgent } from '../agents';
import { rememberHome } from '../agents/common/home';
import { connectionOf, followInstall, previewConnection, setConnection } from '../agents/connections';
import { installCommand } from '../agents/common/install-command';
import type { Actions } from './context';

export const connectActions = {
  'agents.follow': ({ adopts }) => followInstall(adopts),
  'agents.connections': async () => {
    await followInstall(true);
    return AGENTS.map(connectionOf);
  },
  'agents.preview': ({ agent, isConnected }) => previewConnection(knownAgent(agent), isConnected),
  'agents.connect': async ({ agent, isConnected }, { door }) => {
    const adapter = knownAgent(agent);
    const home = adapter.transcripts?.home;
    await setConnection(adapter, isConnected);
    if (home && isConnected) await rememberHome(home, () => door.desk().settings);
    return connectionOf(adapter);
  },
  'system.installCommand': () => installCommand(),
} satisfies Actions;
