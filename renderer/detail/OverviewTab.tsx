import type { ReactNode } from 'react';
import type { Detail, Overview } from '../../shared/detail';
import type { Row } from '../../shared/rows';
import { Inline } from '../text/Inline';
import { Markdown } from '../text/Markdown';
import { WithStalePaths } from '../text/StalePaths';
import { BlockBody } from './Blocks';
import { Section } from '../ui/Section';
import { Prompt } from './Prompt';
import { Note, Questions } from './Replies';

export function OverviewTab({
  row,
  detail,
  overview,
  failure,
}: {
  row: Row;
  detail: Detail;
  overview: Overview | undefined;
  failure: string | undefined;
}): ReactNode {
  const { id, nextStep, gates } = detail;
  const blocks = (areOfStep: boolean): ReactNode =>
    overview?.blocks.map(
      (block, index) =>
        Boolean(block.standsForStep && !nextStep) === areOfStep && (
          <Section key={index} heading={block.heading}>
            <BlockBody id={id} block={block} />
          </Section>
        ),
    );
  return (
    <>
      <Questions row={row} detail={detail} />
      {nextStep && (
        <Section
          heading={row.badge === 'finished' || row.state === 'done' ? 'Last planned step' : 'Next step'}
        >
          <div className="lead">
            {nextStep.includes('\n') ? <Markdown text={nextStep} /> : <Inline text={nextStep} />}
          </div>
        </Section>
      )}
      {blocks(true)}
      {detail.prompt !== null && <Note row={row} detail={detail} />}
      {gates.length > 0 && (
        <Section heading="Gates">
          <ul className="lines">
            {gates.map(({ command, status, note }, index) => (
              <li key={index} className="wraps">
                <span className={`tag gate ${status === 'green' ? 'green' : 'grey'}`}>
                  {status === 'green' ? 'Green' : 'Due'}
                </span>
                <span className="mono">
                  <WithStalePaths text={command} />
                </span>
                <span className="note">{note.replaceAll('`', '')}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {blocks(false)}
      {failure && <p className="note">The rest could not be read: {failure}</p>}
      <Prompt detail={detail} />
    </>
  );
}
