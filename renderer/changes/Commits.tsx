import type { ReactNode } from 'react';
import type { Commit } from '../../shared/handoff';
import { shortSha } from '../../shared/wording';
import { Age } from '../ui/Age';
import { useShowMore } from '../ui/ShowMore';

export function Commits({ commits }: { commits: Commit[] }): ReactNode {
  const [shown, more] = useShowMore(commits, 8, 'commit');
  return (
    <div>
      <ul className="lines">
        {shown.map(({ sha, subject, author, time }) => (
          <li key={sha}>
            <span className="mono muted">{shortSha(sha)}</span>
            <span className="truncate grow" title={subject}>
              {subject}
            </span>
            <span className="note truncate aside">
              {author} · <Age time={time} />
            </span>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
