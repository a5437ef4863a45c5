import { AGENTS, knownAgent } from '../agents';
import { connectionOf, previewConnection, setConnection } from '../agents/connections';
import type { Actions } from './context';

export const connectActions = {
  'agents.connections': () => AGENTS.map(connectionOf),
  'agents.preview': ({ agent, isConnected }) => previewConnection(knownAgent(agent), isConnected),
  'agents.connect': async ({ agent, isConnected }) => {
    await setConnection(knownAgent(agent), isConnected);
    return connectionOf(knownAgent(agent));
  },
} satisfies Actions;
