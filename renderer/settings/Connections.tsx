import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { CONNECTION_LABELS, type Agent, type Connection } from '../../shared/agents';
import type { SettingsView } from '../../shared/status';
import { connect } from '../commands/settings';
import { queries } from '../engine/queries';
import { Button } from '../ui/Button';
import { useShortPath } from '../ui/HomePath';
import { Setting } from './Setting';

interface PreviewProps {
  agent: Agent;
  isConnected: boolean;
  onEnd: () => void;
}

function Preview({ agent, isConnected, onEnd }: PreviewProps): ReactNode {
  const { data: change, error } = useQuery(queries.connectionChange(agent.id, isConnected));
  if (change === undefined && !error) return null;
  const apply = (): void => {
    onEnd();
    void connect([agent], isConnected);
  };
  return (
    <div className="connection-change">
      <p>{error?.message ?? change?.summary ?? 'There is nothing to change.'}</p>
      {change?.text && <pre tabIndex={0}>{change.text}</pre>}
      <div className="buttons">
        {change && (
          <Button tone="primary" onClick={apply}>
            {isConnected ? 'Connect' : 'Disconnect'}
          </Button>
        )}
        <Button autoFocus onClick={onEnd}>
          Cancel
        </Button>
      </div>
    </div>
  );
}

function AgentConnection({
  connection: { agent, state, path, note },
}: {
  connection: Connection;
}): ReactNode {
  /** Whether the change on show connects or disconnects. */
  const [asked, setAsked] = useState<boolean | null>(null);
  const short = useShortPath();
  return (
    <div role="group" aria-label={agent.label} className="source">
      <Setting
        label={
          <>
            {agent.label}{' '}
            <span className={`note ${state === 'connected' ? 'green connected' : ''}`}>
              {CONNECTION_LABELS[state]}
            </span>
          </>
        }
        hint={short(path)}
      >
        {state === 'outdated' && <Button onClick={() => setAsked(false)}>Disconnect…</Button>}
        <Button disabled={state === 'unreadable'} onClick={() => setAsked(state !== 'connected')}>
          {state === 'connected' ? 'Disconnect…' : 'Connect…'}
        </Button>
      </Setting>
      {note && <p className="amber toned source-fault">{note}</p>}
      {asked !== null && <Preview agent={agent} isConnected={asked} onEnd={() => setAsked(null)} />}
    </div>
  );
}

export function Connections({ settings }: { settings: SettingsView }): ReactNode {
  const { data: connections, error } = useQuery(queries.connections());
  return (
    <>
      <p className="muted settings-lead">
        Connecting adds hooks to an agent's config. They tell each new session of its worktree's open tasks,
        and take a checkpoint at each turn, even while this window is closed.
      </p>
      {error && <p className="muted">{error.message}</p>}
      {connections?.map((connection) => (
        <AgentConnection key={connection.agent.id} connection={connection} />
      ))}
      <div className="source">
        <Setting
          label="Command line"
          hint={<span className="mono command-line">{settings.commandLine}</span>}
        />
      </div>
    </>
  );
}
