import './agents.css';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { SessionView } from '../../shared/agents';
import { isCutOff } from '../../shared/handoff';
import type { Row } from '../../shared/rows';
import { copyCommand } from '../commands/actions';
import { launch, openInWorktree, resumeSession } from '../commands/launch';
import { queries } from '../engine/queries';
import { useList } from '../list-model/store';
import { Button, CopyButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

type Shell = 'posix' | 'powershell';

const LEADS = {
  handoff: "Starts in your terminal, in the handoff's worktree, with the prompt.",
  session: 'Or start a new session, on a handoff that we write from this one.',
  outsideGit: 'Or start a new session, which reads this one’s transcript.',
  worktree: 'Starts in your terminal, in that worktree, and waits for you.',
};

/** Whether the same session can simply go on. */
const isResumeBest = ({ ending, resetsAt }: Row, { whyNotResume }: SessionView): boolean =>
  !whyNotResume && (isCutOff(ending) || (resetsAt !== null && Date.parse(resetsAt) <= Date.now()));

function Resume({ row, session }: { row: Row; session: SessionView }): ReactNode {
  const { agent, whyNotResume } = session;
  const isFull = row.ending === 'context-limit' || row.ending === 'too-large';
  const isBest = isResumeBest(row, session);
  return (
    <div className="agents-resume">
      <p className="grow">
        <strong>The same session, in {agent.label}</strong>
        <span className="note">
          {whyNotResume ??
            (isFull ? 'You then have to compact it.' : 'It opens in your terminal, and waits for you.')}
        </span>
      </p>
      <Button
        tone={isBest ? 'primary' : 'plain'}
        disabled={whyNotResume !== null}
        autoFocus={isBest}
        data-autofocus={isBest || undefined}
        onClick={() => resumeSession(row.id)}
      >
        Resume
      </Button>
    </div>
  );
}

export function Agents({ id, isWorktree = false }: { id: string; isWorktree?: boolean }): ReactNode {
  const agents = useQuery(queries.agents()).data;
  const [shell, setShell] = useState<Shell>(window.desk.platform === 'win32' ? 'powershell' : 'posix');
  const session = useQuery({ ...queries.detail(id), enabled: !isWorktree }).data?.session;
  const row = useList(({ all }) => all.get(id));
  const isSession = Boolean(session ?? row?.ending);
  const [isBrief, setBrief] = useState(false);
  const kind = isWorktree ? 'worktree' : !isSession ? 'handoff' : row?.repo ? 'session' : 'outsideGit';
  const verb = isSession ? 'Continue' : 'Open';
  const installed = agents?.filter(({ isInstalled }) => isInstalled) ?? [];
  // The session's own agent is likely still at its limit.
  const first = installed.find((agent) => agent.id !== session?.agent.id) ?? installed[0];
  const resumeHasFocus = row && session && isResumeBest(row, session);
  return (
    <Dialog title={isSession ? 'Continue' : 'Open in an agent'} className="agents">
      <div className="dialog-body">
        {row && session && <Resume row={row} session={session} />}
        <p className="muted">
          {!agents
            ? "Looking on your shell's PATH…"
            : first
              ? LEADS[kind]
              : "None of these is on your shell's PATH."}
          {agents && !first && !isWorktree && ' Install one, or copy the command to run elsewhere.'}
        </p>
        {kind === 'session' && (
          <label className="agents-brief">
            <input type="checkbox" checked={isBrief} onChange={({ target }) => setBrief(target.checked)} />
            <span>
              Goal and state only{' '}
              <span className="note">
                Leaves out the agent’s summary, so that the next one does not inherit its mistakes.
              </span>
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
                  autoFocus={agent === first?.id && !resumeHasFocus}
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
