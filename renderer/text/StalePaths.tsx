// Marks, in a handoff's own text, the paths that have gone stale.
import './stale-paths.css';
import { createContext, useContext, useMemo, type ReactNode } from 'react';
import type { StaleFileView } from '../../shared/detail';
import { openDialog } from '../state/view';

interface Marks {
  id: string;
  files: StaleFileView[];
  /** Its one group takes a spelling. */
  pattern: RegExp;
}

const MarksContext = createContext<Marks | null>(null);

/** Null where no path is to be marked. */
export const useStalePattern = (): RegExp | null => useContext(MarksContext)?.pattern ?? null;

const fateOf = (files: StaleFileView[]): string => files.map(({ fate }) => fate).join(', and ');

/** For a path that stands inside another control, and so cannot be one. */
export function StaleNote({ path }: { path: string }): ReactNode {
  const files = useContext(MarksContext)?.files.filter(({ spellings }) => spellings.includes(path)) ?? [];
  return files.length > 0 && <span className="note amber toned truncate">It {fateOf(files)}</span>;
}

function patternOf(spellings: string[]): RegExp {
  const any = spellings
    .toSorted((a, b) => b.length - a.length)
    .map((spelling) => RegExp.escape(spelling))
    .join('|');
  // It must not be part of a longer path.
  return new RegExp(String.raw`(?<![\w./\\@~$+-])(${any})(?![\w/\\@~$+-]|\.\w)`);
}

export function MarkingStale({
  id,
  files,
  children,
}: {
  id: string;
  files: StaleFileView[] | undefined;
  children: ReactNode;
}): ReactNode {
  const marks = useMemo(() => {
    const spellings = files?.flatMap((file) => file.spellings) ?? [];
    return files && spellings.length > 0 ? { id, files, pattern: patternOf(spellings) } : null;
  }, [id, files]);
  return <MarksContext value={marks}>{children}</MarksContext>;
}

export function WithStalePaths({ text }: { text: string }): ReactNode {
  const marks = useContext(MarksContext);
  if (!marks) return text;
  return text.split(marks.pattern).map((part, index) => {
    const files = index % 2 ? marks.files.filter(({ spellings }) => spellings.includes(part)) : [];
    const [first] = files;
    if (!first) return part;
    return (
      <button
        key={index}
        type="button"
        className="stale-path"
        title={`It ${fateOf(files)}`}
        onClick={() => openDialog({ kind: 'stale', id: marks.id, path: first.path })}
      >
        {part}
      </button>
    );
  });
}
