import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import type { LossView, MissingLines as Missing } from '../../shared/history';
import { count } from '../../shared/wording';
import { queries } from '../engine/queries';
import { CodeLines, type CodeLine } from '../text/CodeLines';

function File({ file: { path, lines, more, note } }: { file: Missing }): ReactNode {
  const shown = useMemo(
    () =>
      lines.map(({ number, text }): CodeLine => ({
        kind: number === null ? 'removed' : 'same',
        text,
        numbers: [number],
      })),
    [lines],
  );
  return (
    <li className="file-card">
      <p className="file-name">
        <span className="mono truncate grow" title={path}>
          {path}
        </span>
        <span className="note">{note ?? (more > 0 && `and ${count(more, 'more line')}`)}</span>
      </p>
      {shown.length > 0 && (
        <div className="file-body">
          <CodeLines lines={shown} />
        </div>
      )}
    </li>
  );
}

/** The start of what a loss took, so that the user can tell whether it matters. */
export function MissingLines({ id, loss }: { id: string; loss: LossView }): ReactNode {
  const { data: files, error } = useQuery(queries.missingLines(id, loss));
  if (!files)
    return (
      <p className="note">{error ? `The lines could not be read: ${error.message}` : 'Reading the lines…'}</p>
    );
  return (
    <ul className="missing-lines" aria-label="Missing lines">
      {files.map((file) => (
        <File key={file.path} file={file} />
      ))}
      {loss.files > files.length && (
        <li className="note">And {count(loss.files - files.length, 'more file')}.</li>
      )}
    </ul>
  );
}
