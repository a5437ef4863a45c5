import './sidebar.css';
import { useQuery } from '@tanstack/react-query';
import {
  CircleCheck,
  GitCompareArrows,
  GitMerge,
  Inbox,
  Keyboard,
  LifeBuoy,
  MessageCircleQuestion,
  Settings,
  SquarePen,
  type LucideIcon,
} from 'lucide-react';
import { memo, useMemo, type ReactNode } from 'react';
import { queries } from '../engine/queries';
import { VIEWS, type Group } from '../list-model/model';
import { narrow, openDialog, useView, type ViewName } from '../state/view';
import { IconButton } from '../ui/Button';
import { RepoList } from './RepoList';

const VIEW_ITEMS: [name: ViewName, label: string, icon: LucideIcon][] = [
  ['open', 'Open', Inbox],
  ['drifted', 'Drifted', GitCompareArrows],
  ['questions', 'Questions', MessageCircleQuestion],
  ['finished', 'Looks finished', GitMerge],
  ['lost', 'Lost work', LifeBuoy],
  ['done', 'Done', CircleCheck],
];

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

export const Sidebar = memo(function Sidebar({ groups }: { groups: Group[] }): ReactNode {
  const current = useView(({ view, repoKey }) => (repoKey === null ? view : null));
  const counts = useMemo(
    () =>
      VIEW_ITEMS.map(([name]) => groups.reduce((sum, { rows }) => sum + rows.filter(VIEWS[name]).length, 0)),
    [groups],
  );
  return (
    <nav className="sidebar" aria-label="Views and repos">
      <div className="side-head">
        <h1 className="side-label">Handoff Desk</h1>
        <IconButton label="New handoff" icon={SquarePen} onClick={() => openDialog({ kind: 'compose' })} />
      </div>
      {VIEW_ITEMS.map(([name, label, Icon], index) =>
        name === 'lost' && !counts[index] && current !== name ? null : (
          <button
            key={name}
            type="button"
            className="side-item"
            data-view={name}
            title={label}
            aria-current={current === name}
            onClick={() => narrow({ view: name, repoKey: null })}
          >
            <Icon aria-hidden />
            <span className="side-label">{label}</span>{' '}
            <span className="side-count">{counts[index] || ''}</span>
          </button>
        ),
      )}
      <RepoList groups={groups} />
      <Progress />
      <div className="side-foot">
        <SettingsButton />
        <IconButton label="Keyboard shortcuts" icon={Keyboard} onClick={() => openDialog({ kind: 'help' })} />
      </div>
    </nav>
  );
});
