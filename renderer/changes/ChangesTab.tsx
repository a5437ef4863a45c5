import { useQuery } from '@tanstack/react-query';
import { CircleAlert, Equal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChangedFile } from '../../shared/handoff';
import { capitalize, count } from '../../shared/wording';
import { Section } from '../ui/Section';
import { queries } from '../engine/queries';
import { Empty } from '../ui/Empty';
import { useShowMore } from '../ui/ShowMore';
import { Commits } from './Commits';
import { diffLines } from './diff-lines';
import { FileCard } from './FileCard';

const TONES: Record<ChangedFile['status'], string> = {
  added: 'green',
  deleted: 'red',
  modified: 'amber',
  renamed: 'blue',
};
const OPEN_AT_FIRST = 5;
const FILES_PER_STEP = 100;
const FILTER_FROM_FILES = 20;

function Files({ id, files }: { id: string; files: ChangedFile[] }): ReactNode {
  const [filter, setFilter] = useState('');
  const matching = files
    .map((file, index) => ({ ...file, index }))
    .filter(({ path }) => path.toLowerCase().includes(filter.toLowerCase()));
  const [shown, more] = useShowMore(matching, FILES_PER_STEP, 'file');
  return (
    <>
      {files.length >= FILTER_FROM_FILES && (
        <input
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul>
        {shown.map(({ path, from, status, index }) => (
          <FileCard
            key={path}
            path={path}
            label={from && `${from} → ${path}`}
            aside={<span className={`tag ${TONES[status]}`}>{capitalize(status)}</span>}
            startsOpen={index < OPEN_AT_FIRST}
            query={queries.fileDiff(id, index, path)}
            toLines={diffLines}
          />
        ))}
      </ul>
      {more}
    </>
  );
}

export function ChangesTab({ id }: { id: string }): ReactNode {
  const { data: changes, error } = useQuery(queries.changes(id));
  const [listed, moreListed] = useShowMore(changes?.listed ?? [], FILES_PER_STEP, 'path');
  if (error) {
    return (
      <Empty icon={CircleAlert} title="The changes could not be read">
        <p>{error.message}</p>
      </Empty>
    );
  }
  if (!changes) return <p className="note">Comparing…</p>;
  const { commits, moreCommits, files, note } = changes;
  if (commits.length + files.length + listed.length === 0) {
    return (
      <Empty icon={Equal} title="No changes to show">
        <p>{note ?? 'There are no new commits, and every file is as the handoff left it.'}</p>
      </Empty>
    );
  }
  return (
    <>
      {note && <p className="note">{note}</p>}
      {commits.length > 0 && (
        <Section
          heading={moreCommits ? `The latest ${commits.length} commits` : count(commits.length, 'commit')}
        >
          <Commits commits={commits} />
        </Section>
      )}
      {listed.length > 0 && (
        <Section heading="Listed as uncommitted">
          <ul className="lines">
            {listed.map(({ path, uncommitted }) => (
              <li key={path}>
                <span className="mono truncate grow">{path}</span>
                <span className="note">{uncommitted ? 'Still uncommitted' : 'No longer uncommitted'}</span>
              </li>
            ))}
          </ul>
          {moreListed}
        </Section>
      )}
      {files.length > 0 && (
        <Section heading={`${count(files.length, 'file')} changed`}>
          <Files id={id} files={files} />
        </Section>
      )}
    </>
  );
}
