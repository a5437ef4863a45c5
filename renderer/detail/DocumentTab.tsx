import { Code } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Detail } from '../../shared/detail';
import { setView, useView } from '../state/view';
import { CodeLines, linesOf } from '../text/CodeLines';
import { canRender, Markdown } from '../text/Markdown';
import { Button } from '../ui/Button';
import { HomePath } from '../ui/HomePath';

/** Markdown would take the closing dashes of front matter for a heading's underline. */
const fenceFrontMatter = (text: string): string =>
  text.replace(/^---\n([^]*?)\n---(?=\n|$)/, '````\n$1\n````');

export function DocumentTab({ detail: { document, path } }: { detail: Detail }): ReactNode {
  const sourceLine = useView((state) => state.sourceLine);
  const lines = useMemo(() => linesOf(document.text), [document.text]);
  const isRenderable = document.isMarkdown && canRender(document.text);
  const source = <CodeLines lines={lines} focusLine={sourceLine ?? 0} />;
  const instead = (
    <>
      <p className="note">This is slow to format, so here is its source.</p>
      {source}
    </>
  );
  return (
    <>
      <div className="section-head">
        {path && <HomePath path={path} className="note grow" />}
        {isRenderable && (
          <Button
            tone="quiet"
            className="small"
            icon={Code}
            aria-pressed={sourceLine !== null}
            onClick={() => setView({ sourceLine: sourceLine === null ? 0 : null })}
          >
            Source
          </Button>
        )}
      </div>
      {document.text.trim() === '' ? (
        <p className="muted">There is no text to show. The Problems tab says why.</p>
      ) : document.isMarkdown && sourceLine === null ? (
        <Markdown text={fenceFrontMatter(document.text)} source={instead} />
      ) : (
        source
      )}
    </>
  );
}
