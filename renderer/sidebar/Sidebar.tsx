import './sidebar.css';
import { useQuery } from '@tanstack/react-query';
import { AlarmClock, CircleCheck, Footprints, Inbox, Keyboard, Settings, SquarePen } from 'lucide-react';
import { memo, useDeferredValue, useMemo, type ReactNode } from 'react';
import { runCommand } from '../commands/run';
import { queries } from '../engine/queries';
import { rowsIn, type Group } from '../list-model/groups';
import { goTo } from '../list-model/navigation';
import { listedRepos, liveTasks } from '../list-model/repos';
import { useList } from '../list-model/store';
import { homeOf, VIEWS } from '../list-model/views';
import { openDialog, useView } from '../state/view';
import { IconButton } from '../ui/Button';
import { RepoList } from './RepoList';

const NONE: Group[] = [];

function Progress(): ReactNode {
  const status = useQuery(queries.status()).data;
  // One worktree being checked again is routine, and not worth a flicker.
  if (!status || (!status.isScanning && status.unchecked < 2)) return null;
  const checked = status.isScanning ? 0 : status.worktrees - status.unchecked;
  return (
    <label className="progress">
      <span>{status.isScanning ? 'Looking for handoffs…' : `Checked ${checked} of ${status.worktrees}`}</span>
      <progress value={checked} max={Math.max(status.worktrees, 1)} />
    </label>
  );
}

function SettingsButton(): ReactNode {
  const failing = useQuery({
    ...queries.status(),
    select: ({ sources }) => sources.find(({ hasFailed }) => hasFailed)?.label,
  }).data;
  return (
    <button
      type="button"
      className="side-item"
      title={failing ? `${failing} needs attention` : 'Settings'}
      onClick={() => openDialog({ kind: 'settings' })}
    >
      <Settings aria-hidden />
      <span className="side-label">Settings</span>
      {failing && <span className="tag amber side-count">Check</span>}
    </button>
  );
}

export const Sidebar = memo(function Sidebar(): ReactNode {
  // The list is drawn first, at launch and while checks come in.
  const groups = useDeferredValue(
    useList((list) => list.groups),
    NONE,
  );
  const current = useList(({ view, repoKey }) => (repoKey === null ? view : null));
  const showsLeftBehind = useView((state) => state.showsLeftBehind);
  const views = useMemo(() => {
    const rows = rowsIn(groups, null);
    return [
      { name: 'open', Icon: Inbox, amount: liveTasks(listedRepos(groups, null, Date.now())) },
      { name: 'snoozed', Icon: AlarmClock, amount: rows.filter((row) => homeOf(row) === 'snoozed').length },
      // It only grows, and asks for nothing.
      { name: 'done', Icon: CircleCheck, amount: 0 },
    ] as const;
  }, [groups]);
  return (
    <nav className="sidebar" aria-label="Views and repos">
      <div className="side-head">
        <h1 className="side-label">Handoff Desk</h1>
        <IconButton label="New handoff" icon={SquarePen} onClick={() => runCommand('newHandoff')} />
      </div>
      {views.map(({ name, Icon, amount }) => (
        <button
          key={name}
          type="button"
          className="side-item"
          title={VIEWS[name]}
          aria-current={current === name && !showsLeftBehind}
          onClick={() => goTo(name)}
        >
          <Icon aria-hidden />
          <span className="side-label">{VIEWS[name]}</span> <span className="side-count">{amount || ''}</span>
        </button>
      ))}
      <button
        type="button"
        className="side-item"
        title="Left behind"
        aria-current={showsLeftBehind}
        onClick={() => runCommand('viewLeftBehind')}
      >
        <Footprints aria-hidden />
        <span className="side-label">Left behind</span>
      </button>
      <RepoList groups={groups} />
      <Progress />
      <div className="side-foot">
        <SettingsButton />
        <IconButton label="Keyboard shortcuts" icon={Keyboard} onClick={() => openDialog({ kind: 'help' })} />
      </div>
    </nav>
  );
});
