import { useQuery } from '@tanstack/react-query';
import { FolderGit, FolderGit2, GitBranch } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { queries } from '../engine/queries';
import { newestFirst } from '../list-model/groups';
import { select } from '../list-model/navigation';
import { useList } from '../list-model/store';
import { Age, dayAndTime } from '../ui/Age';
import { HomePath } from '../ui/HomePath';
import { Running } from '../ui/Running';

const MAX_EARLIER = 3;

/** One with another title may be another task, so the user should see that it was taken in. */
function Earlier({ row }: { row: Row }): ReactNode {
  const all = useList((list) => list.all);
  const earlier = useMemo(() => {
    const own = [...all.values()].filter(
      ({ supersededBy, title }) => supersededBy === row.id && title !== row.title,
    );
    return own
      .sort(newestFirst)
      .filter(({ title }, index) => own.findIndex((each) => each.title === title) === index);
  }, [all, row.id, row.title]);
  if (earlier.length === 0) return null;
  return (
    <p className="note">
      Supersedes
      {earlier.slice(0, MAX_EARLIER).map(({ id, title }) => (
        <button key={id} type="button" className="link truncate" onClick={() => select(id)}>
          {title}
        </button>
      ))}
      {earlier.length > MAX_EARLIER && `and ${earlier.length - MAX_EARLIER} more in History`}
    </p>
  );
}

export function Title({ row }: { row: Row }): ReactNode {
  const format = useQuery({
    ...queries.status(),
    select: ({ sources }) => sources.find((source) => source.format === row.format)?.label,
  }).data;
  const { worktree, session, resumed } = useQuery(queries.detail(row.id)).data ?? {};
  const tag = session ? `${session.agent.label} session` : format;
  return (
    <div className="title">
      <h2>{row.title}</h2>
      <p>
        {worktree ? (
          <span>
            {row.worktreeName ? <FolderGit aria-hidden /> : <FolderGit2 aria-hidden />}
            <span className="visually-hidden">Worktree:</span>
            <HomePath path={worktree} />
          </span>
        ) : (
          row.repo && (
            <span title={row.repo.path}>
              <FolderGit2 aria-hidden />
              <span className="truncate">{row.repo.name}</span>
            </span>
          )
        )}
        {row.branch && (
          <span>
            <GitBranch aria-hidden />
            <span className="truncate">{row.branch}</span>
          </span>
        )}
        <Age time={row.time} />
        {tag && <span className="tag">{tag}</span>}
        {resumed && (
          <span>
            {resumed.agent ? `Resumed in ${resumed.agent.label}` : 'Resumed'} <Age time={resumed.at} />
          </span>
        )}
        {row.snoozedUntil && row.state !== 'done' && (
          <span>Snoozed until {dayAndTime(row.snoozedUntil)}</span>
        )}
        {row.running && <Running names={row.running} />}
      </p>
      <Earlier row={row} />
    </div>
  );
}
