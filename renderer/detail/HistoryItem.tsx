import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Age } from '../ui/Age';

interface Props {
  label: string;
  summary: string | null;
  tags: ReactNode;
  at: string;
  /** Shown once it is opened. */
  children: ReactNode;
}

export function HistoryItem({ label, summary, tags, at, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <li className="history-item">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <span className="history-label truncate">{label}</span>{' '}
        <span className="note truncate grow" title={summary ?? undefined}>
          {summary}
        </span>{' '}
        {tags}{' '}
        <span className="note">
          <Age time={at} isShort />
        </span>
      </button>
      {isOpen && <div className="history-body">{children}</div>}
    </li>
  );
}
