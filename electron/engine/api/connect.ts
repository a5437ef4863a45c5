import { connectionOf, previewConnection, setConnection } from '../agents/connections';
import { knownAgent } from '../agents/launch/command';
import { AGENT_IDS } from '../model/agent';
import type { Actions } from './context';

export const connectActions = {
  'agents.connections': () => AGENT_IDS.map(connectionOf),
  'agents.preview': ({ agent, isConnected }) => previewConnection(knownAgent(agent), isConnected),
  'agents.connect': async ({ agent, isConnected }) => {
    await setConnection(knownAgent(agent), isConnected);
    return connectionOf(knownAgent(agent));
  },
} satisfies Actions;
