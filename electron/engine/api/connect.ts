import { AGENTS, knownAgent } from '../agents';
import { rememberHome } from '../agents/common/home';
import { connectionOf, previewConnection, setConnection } from '../agents/connections';
import type { Actions } from './context';

export const connectActions = {
  'agents.connections': () => AGENTS.map(connectionOf),
  'agents.preview': ({ agent, isConnected }) => previewConnection(knownAgent(agent), isConnected),
  'agents.connect': async ({ agent, isConnected }, { door }) => {
    const adapter = knownAgent(agent);
    const home = adapter.transcripts?.home;
    await setConnection(adapter, isConnected);
    if (home && isConnected) await rememberHome(home, () => door.desk().settings);
    return connectionOf(adapter);
  },
} satisfies Actions;
