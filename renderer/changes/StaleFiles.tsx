import './stale-files.css';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { StaleFileView } from '../../shared/detail';
import { capitalize } from '../../shared/wording';
import { queries } from '../engine/queries';
import { openDialog } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { useShowMore } from '../ui/ShowMore';
import { diffLines } from './diff-lines';
import { FileBody } from './FileCard';

const SHOWN_AT_FIRST = 3;

export function StaleFiles({ id, files }: { id: string; files: StaleFileView[] }): ReactNode {
  const [shown, more] = useShowMore(files, SHOWN_AT_FIRST, 'file');
  if (files.length === 0) return null;
  return (
    <div className="stale-files">
      <ul aria-label="Its files">
        {shown.map(({ path, on, fate }) => (
          <li key={`${on} ${path}`}>
            <button
              type="button"
              className="link mono"
              onClick={() => openDialog({ kind: 'stale', id, path })}
            >
              {path}
            </button>{' '}
            <span className="note">{fate}</span>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

/** One path may have changed both here and on the base. */
export function StaleDiff({ id, path }: { id: string; path: string }): ReactNode {
  const drift = useQuery(queries.detail(id)).data?.drift;
  const files = drift?.staleFiles.flatMap((file, index) => (file.path === path ? { ...file, index } : []));
  return (
    <Dialog title={path} className="stale-diff">
      <div className="dialog-body stack" tabIndex={0} role="group" aria-label="Diff" data-autofocus>
        {files?.map(({ on, to, fate, index }) => (
          <section key={on}>
            <p>{capitalize(fate.replace(/^was /, ''))}.</p>
            <div className="file-card">
              <FileBody path={to ?? path} query={queries.staleDiff(id, index, path)} toLines={diffLines} />
            </div>
          </section>
        ))}
        {!files?.length && <p className="muted">{files ? 'This file no longer differs.' : 'Comparing…'}</p>}
      </div>
    </Dialog>
  );
}
