import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { CONNECTION_LABELS } from '../../shared/agents';
import { shortenHome } from '../common/paths';
import { print } from './output';

export interface ConnectOptions {
  remove?: boolean;
  dryRun?: boolean;
}

async function listConnections(engine: Engine): Promise<void> {
  for (const { agent, state, path, note } of await engine.call('agents.connections', undefined))
    print(
      `${agent.id.padEnd(9)} ${CONNECTION_LABELS[state]}: ${shortenHome(path)}${note ? `\n${' '.repeat(10)}${note}` : ''}`,
    );
}

export async function connect(
  engine: Engine,
  agent: string | undefined,
  options: ConnectOptions,
): Promise<number> {
  const { remove = false, dryRun = false } = options;
  if (agent === undefined) {
    if (remove) throw new DeskError('bad-input', 'Say which agent to disconnect.');
    await listConnections(engine);
    return 0;
  }
  const input = { agent, isConnected: !remove };
  const change = await engine.call('agents.preview', input);
  if (change)
    print(
      [change.summary, change.text.replace(/^(?=.)/gm, '  ')].filter(Boolean).join('\n\n').trimEnd() + '\n',
    );
  if (change && dryRun) {
    print('Nothing was changed.');
    return 0;
  }
  const connection = await engine.call('agents.connect', input);
  const [changed, unchanged] = remove
    ? ['is disconnected', 'is not connected']
    : ['is connected', 'is connected already'];
  print(
    [`${connection.agent.label} ${change ? changed : unchanged}.`, connection.note].filter(Boolean).join(' '),
  );
  return 0;
}
