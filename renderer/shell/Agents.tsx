import './agents.css';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { copyCommand } from '../commands/actions';
import { launch, openInWorktree } from '../commands/launch';
import { queries } from '../engine/queries';
import { Button, CopyButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

type Shell = 'posix' | 'powershell';

const LEADS = {
  handoff: "Starts in your terminal, in the handoff's worktree, with the prompt.",
  session: 'Writes a handoff from the session, and starts the agent on it in your terminal.',
  worktree: 'Starts in your terminal, in that worktree, and waits for you.',
};

export function Agents({ id, isWorktree = false }: { id: string; isWorktree?: boolean }): ReactNode {
  const agents = useQuery(queries.agents()).data;
  const [shell, setShell] = useState<Shell>(window.desk.platform === 'win32' ? 'powershell' : 'posix');
  const isSession = Boolean(useQuery({ ...queries.detail(id), enabled: !isWorktree }).data?.session);
  const [isBrief, setBrief] = useState(false);
  const kind = isWorktree ? 'worktree' : isSession ? 'session' : 'handoff';
  const verb = isSession ? 'Continue' : 'Open';
  const first = agents?.find(({ isInstalled }) => isInstalled);
  return (
    <Dialog title={`${verb} in an agent`} className="agents">
      <div className="dialog-body">
        <p className="muted">
          {!agents
            ? "Looking on your shell's PATH…"
            : first
              ? LEADS[kind]
              : "None of these is on your shell's PATH."}
          {agents && !first && !isWorktree && ' Install one, or copy the command to run elsewhere.'}
        </p>
        {isSession && (
          <label className="agents-brief">
            <input type="checkbox" checked={isBrief} onChange={({ target }) => setBrief(target.checked)} />
            <span>
              Goal and state only{' '}
              <span className="note">Leaves out the agent’s own account, which suits a stronger model.</span>
            </span>
          </label>
        )}
        <ul>
          {agents
            ?.toSorted((a, b) => Number(b.isInstalled) - Number(a.isInstalled))
            .map(({ id: agent, label, isInstalled }) => (
              <li key={agent}>
                <span className="grow">
                  <strong>{label}</strong> {!isInstalled && <span className="note">Not installed</span>}
                </span>
                {!isWorktree && (
                  <CopyButton
                    copyKey={`command ${agent}`}
                    tone="quiet"
                    aria-label={`Copy as command: ${label}`}
                    onClick={() => copyCommand({ id, agent, shell })}
                  >
                    Copy as command
                  </CopyButton>
                )}
                <Button
                  aria-label={`${verb} in ${label}`}
                  disabled={!isInstalled}
                  autoFocus={agent === first?.id}
                  onClick={() => (isWorktree ? openInWorktree(id, agent) : launch(id, agent, isBrief))}
                >
                  {verb}
                </Button>
              </li>
            ))}
        </ul>
      </div>
      {!isWorktree && (
        <label className="dialog-foot">
          <span className="muted">Quote commands for</span>
          <select value={shell} onChange={({ target }) => setShell(target.value as Shell)}>
            <option value="posix">sh, bash, zsh</option>
            <option value="powershell">PowerShell</option>
          </select>
        </label>
      )}
    </Dialog>
  );
}
