import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../shared/handoff';
import { setView } from '../state/view';
import { Empty } from '../ui/Empty';

export function ProblemsTab({ problems }: { problems: Problem[] }): ReactNode {
  if (problems.length === 0) {
    return (
      <Empty icon={CircleCheck} title="No problems">
        <p>The handoff follows its format's rules.</p>
      </Empty>
    );
  }
  return (
    <ul className="lines">
      {problems.map(({ code, severity, line, message }, index) => (
        <li key={index}>
          {severity === 'error' ? (
            <CircleAlert className="red toned" role="img" aria-label="Error" />
          ) : (
            <TriangleAlert className="amber toned" role="img" aria-label="Warning" />
          )}
          <span className="grow">
            {message} <span className="note">{code}</span>
          </span>
          {line !== null && (
            <button
              type="button"
              className="link"
              onClick={() => setView({ tab: 'document', sourceLine: line })}
            >
              Line {line}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
