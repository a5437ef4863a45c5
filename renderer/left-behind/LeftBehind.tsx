import './left-behind.css';
import { useQuery } from '@tanstack/react-query';
import {
  CircleCheck,
  CircleDashed,
  Eye,
  EyeOff,
  FolderGit,
  GitBranch,
  RefreshCw,
  SquarePen,
  SquareTerminal,
} from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { workText, type LeftBehind as Item } from '../../shared/left-behind';
import { call } from '../engine/call';
import { keys, queries, refetch } from '../engine/queries';
import { attemptChange } from '../state/undo';
import { openDialog } from '../state/view';
import { Age } from '../ui/Age';
import { Button, IconButton } from '../ui/Button';
import { Warnings } from '../ui/Callout';
import { Empty } from '../ui/Empty';
import { HomePath } from '../ui/HomePath';

const lookAgain = (): void => void refetch(keys.leftBehind);

function setHidden({ id, repo }: Item, isHidden: boolean): void {
  const set = (hides: boolean): Promise<void> =>
    call('leftBehind.hide', { repo: id, isHidden: hides }).then(() => refetch(keys.leftBehind));
  attemptChange(set(isHidden), {
    message: () => (isHidden ? 'Hidden until there is new work there' : 'No longer hidden'),
    what: `${isHidden ? 'hiding' : 'showing'} the work in ${repo.name}`,
    undo: () => set(!isHidden),
  });
}

function Worktree({ item }: { item: Item }): ReactNode {
  const { id, repo, worktree, branch, lastRequest, idleSince, isHidden } = item;
  return (
    <li aria-label={`${repo.name}, ${branch ?? 'detached'}`} data-hidden={isHidden}>
      <div className="grow">
        <p className="left-place">
          <strong className="truncate">{repo.name}</strong>
          <span>
            <GitBranch aria-hidden />
            <span className="truncate">{branch ?? 'Detached HEAD'}</span>
          </span>
          <span className="left-path">
            <FolderGit aria-hidden />
            <HomePath path={worktree} />
          </span>
        </p>
        {lastRequest && (
          <p className="truncate" title={lastRequest.text}>
            <span className="muted">Last request to {lastRequest.agent.label}:</span> {lastRequest.text}
          </p>
        )}
        <p className="note">
          {workText(item)} · <Age time={idleSince} />
        </p>
      </div>
      <div className="buttons">
        <Button
          icon={SquarePen}
          onClick={() => openDialog({ kind: 'compose', near: worktree, isChosen: true })}
        >
          Write a handoff…
        </Button>
        <IconButton
          label="Open an agent here…"
          icon={SquareTerminal}
          onClick={() => openDialog({ kind: 'agents', id, isWorktree: true })}
        />
        <IconButton
          label={isHidden ? 'Show again' : 'Hide'}
          icon={isHidden ? Eye : EyeOff}
          onClick={() => setHidden(item, !isHidden)}
        />
      </div>
    </li>
  );
}

export function LeftBehind(): ReactNode {
  const { data, error, isFetching } = useQuery(queries.leftBehind());
  const [showsHidden, setShowsHidden] = useState(false);
  // Nothing watches these worktrees.
  useEffect(() => {
    window.addEventListener('focus', lookAgain);
    return () => window.removeEventListener('focus', lookAgain);
  }, []);
  const shown = data?.worktrees.filter(({ isHidden }) => showsHidden || !isHidden) ?? [];
  const hidden = data?.worktrees.filter(({ isHidden }) => isHidden).length ?? 0;
  return (
    <section className="left-behind" aria-label="Left behind" aria-busy={isFetching}>
      <div className="left-head">
        <h2>Left behind</h2>
        <p className="muted truncate grow">Idle for over a day, with work that exists nowhere else.</p>
        {hidden > 0 && (
          <Button tone="quiet" onClick={() => setShowsHidden(!showsHidden)}>
            {showsHidden ? 'Leave out' : 'Show'} {hidden} hidden
          </Button>
        )}
        <IconButton label="Look again" icon={RefreshCw} onClick={lookAgain} />
      </div>
      <div className="left-scroll">
        {(error || Boolean(data?.faults.length)) && (
          <Warnings warnings={error ? [error.message] : (data?.faults ?? [])} />
        )}
        {shown.length > 0 ? (
          <ul>
            {shown.map((item) => (
              <Worktree key={item.id} item={item} />
            ))}
          </ul>
        ) : data ? (
          <Empty icon={CircleCheck} title="Nothing is left behind">
            <p>
              A worktree appears here when it has uncommitted or unpushed work, no handoff, and no activity
              for a day.
            </p>
          </Empty>
        ) : (
          !error && <Empty icon={CircleDashed} title="Looking through your worktrees…" />
        )}
      </div>
    </section>
  );
}
