import './file-card.css';
import { useQuery, type UseQueryOptions } from '@tanstack/react-query';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { FileText } from '../../shared/detail';
import { CodeLines, type CodeLine } from '../text/CodeLines';

interface FileCardProps {
  path: string;
  label?: string;
  aside: ReactNode;
  startsOpen?: boolean;
  query: UseQueryOptions<FileText, Error, FileText, unknown[]>;
  toLines: (text: string) => CodeLine[];
}

export function FileBody({
  path,
  query,
  toLines,
}: Pick<FileCardProps, 'path' | 'query' | 'toLines'>): ReactNode {
  const { data, error } = useQuery(query);
  const text = data?.text;
  const lines = useMemo(() => (text ? toLines(text) : []), [text, toLines]);
  const note = error?.message ?? (data ? data.note : 'Reading…');
  return (
    <div className="file-body">
      {lines.length > 0 && <CodeLines lines={lines} path={path} />}
      {note && <p className="note">{note}</p>}
    </div>
  );
}

/** A file whose text or diff is read only once it is opened. */
export function FileCard({ label, aside, startsOpen = false, ...body }: FileCardProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <li className="file-card">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <span className="mono truncate grow" title={label ?? body.path}>
          {label ?? body.path}
        </span>{' '}
        {aside}
      </button>
      {isOpen && <FileBody {...body} />}
    </li>
  );
}
