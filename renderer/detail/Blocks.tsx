import { Circle, CircleCheck } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Block } from '../../shared/detail';
import { FileCard } from '../changes/FileCard';
import { queries } from '../engine/queries';
import { linesOf } from '../text/CodeLines';
import { Inline } from '../text/Inline';
import { Markdown } from '../text/Markdown';
import { StaleNote, WithStalePaths } from '../text/StalePaths';
import { useShowMore } from '../ui/ShowMore';

const ITEMS_PER_STEP = 30;

function Files({ id, files }: { id: string; files: Extract<Block, { kind: 'files' }>['files'] }): ReactNode {
  const [shown, more] = useShowMore(files, ITEMS_PER_STEP, 'file');
  return (
    <div>
      <ul className="lines">
        {shown.map(({ path, note, isReadable }, index) =>
          isReadable ? (
            <FileCard
              key={index}
              path={path}
              aside={<StaleNote path={path} />}
              query={queries.citedFile(id, index)}
              toLines={linesOf}
            />
          ) : (
            <li key={index} className="wraps">
              <span className="mono">
                <WithStalePaths text={path} />
              </span>
              <span className="note">
                <Inline text={note} />
              </span>
            </li>
          ),
        )}
      </ul>
      {more}
    </div>
  );
}

function Tasks({ tasks }: Pick<Extract<Block, { kind: 'tasks' }>, 'tasks'>): ReactNode {
  const [shown, more] = useShowMore(tasks, ITEMS_PER_STEP, 'task');
  return (
    <div>
      <ul className="lines">
        {shown.map(({ text, isDone }, index) => (
          <li key={index}>
            {isDone ? (
              <CircleCheck className="green toned" role="img" aria-label="Done" />
            ) : (
              <Circle className="muted" role="img" aria-label="To do" />
            )}
            <span className={isDone ? 'grow muted' : 'grow'}>
              <Inline text={text} />
            </span>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

export function BlockBody({ id, block }: { id: string; block: Block }): ReactNode {
  switch (block.kind) {
    case 'markdown':
      return <Markdown text={block.text} />;
    case 'files':
      return <Files id={id} files={block.files} />;
    case 'tasks':
      return <Tasks tasks={block.tasks} />;
    case 'facts':
      return (
        <dl className="facts">
          {block.facts.map(({ label, text }) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{/https?:\/\//.test(text) ? <Markdown text={text} /> : <Inline text={text} />}</dd>
            </Fragment>
          ))}
        </dl>
      );
  }
}
