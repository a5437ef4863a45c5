import './agents.css';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { copyCommand } from '../commands/actions';
import { launch } from '../commands/launch';
import { queries } from '../engine/queries';
import { Button, CopyButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

type Shell = 'posix' | 'powershell';

export function Agents({ id }: { id: string }): ReactNode {
  const agents = useQuery(queries.agents()).data;
  const [shell, setShell] = useState<Shell>(window.desk.platform === 'win32' ? 'powershell' : 'posix');
  const isSession = Boolean(useQuery(queries.detail(id)).data?.session);
  const verb = isSession ? 'Continue' : 'Open';
  const first = agents?.find(({ isInstalled }) => isInstalled);
  return (
    <Dialog title={`${verb} in an agent`} className="agents">
      <div className="dialog-body">
        <p className="muted">
          {!agents
            ? "Looking on your shell's PATH…"
            : first
              ? isSession
                ? 'Writes a handoff from the session, and starts the agent on it in your terminal.'
                : "Starts in your terminal, in the handoff's worktree, with the prompt."
              : "None of these is on your shell's PATH. Install one, or copy the command to run elsewhere."}
        </p>
        <ul>
          {agents?.map(({ id: agent, label, isInstalled }) => (
            <li key={agent}>
              <span className="grow">
                <strong>{label}</strong> {!isInstalled && <span className="note">Not installed</span>}
              </span>
              <CopyButton
                copyKey={`command ${agent}`}
                tone="quiet"
                aria-label={`Copy as command: ${label}`}
                onClick={() => copyCommand({ id, agent, shell })}
              >
                Copy as command
              </CopyButton>
              <Button
                aria-label={`${verb} in ${label}`}
                disabled={!isInstalled}
                autoFocus={agent === first?.id}
                onClick={() => launch(id, agent)}
              >
                {verb}
              </Button>
            </li>
          ))}
        </ul>
      </div>
      <label className="dialog-foot">
        <span className="muted">Quote commands for</span>
        <select value={shell} onChange={({ target }) => setShell(target.value as Shell)}>
          <option value="posix">sh, bash, zsh</option>
          <option value="powershell">PowerShell</option>
        </select>
      </label>
    </Dialog>
  );
}
