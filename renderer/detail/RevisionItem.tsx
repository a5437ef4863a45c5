import { useState, type ReactNode } from 'react';
import { useQuery } from '@tanstack/react-query';
import type { RevisionView } from '../../shared/history';
import { count } from '../../shared/wording';
import { queries } from '../engine/queries';
import { Inline } from '../text/Inline';
import { Markdown } from '../text/Markdown';
import { Button } from '../ui/Button';
import { HistoryItem } from './HistoryItem';

function Text({ id }: { id: string }): ReactNode {
  const { data, error } = useQuery(queries.revision(id));
  if (!data?.text) return <p className="note">{error?.message ?? data?.note ?? 'Reading…'}</p>;
  return (
    <div className="revision-text">
      <Markdown text={data.text} source={<pre className="plain-text">{data.text}</pre>} />
    </div>
  );
}

/** One text of the handoff in the history, with what it dropped from the one before. */
export function RevisionItem({
  revision: { id, at, title, isLatest, dropped },
}: {
  revision: RevisionView;
}): ReactNode {
  const [showsText, setShowsText] = useState(false);
  const lines = dropped?.reduce((sum, part) => sum + part.lines.length, 0) ?? 0;
  return (
    <HistoryItem
      label={isLatest ? 'Latest revision' : 'Earlier revision'}
      summary={title}
      at={at}
      tags={lines > 0 && <span className="tag">{count(lines, 'line')} dropped</span>}
    >
      {dropped?.map(({ heading, lines }) => (
        <div key={heading} className="dropped">
          <p className="note">{heading ? `Dropped from “${heading}”` : 'Dropped'}</p>
          <ul>
            {lines.map((line, index) => (
              <li key={index}>
                <Inline text={line} />
              </li>
            ))}
          </ul>
        </div>
      ))}
      {lines > 0 && (
        <div className="buttons">
          <Button className="small" onClick={() => setShowsText(!showsText)}>
            {showsText ? 'Hide its text' : 'Show its text'}
          </Button>
        </div>
      )}
      {(showsText || lines === 0) && <Text id={id} />}
    </HistoryItem>
  );
}
