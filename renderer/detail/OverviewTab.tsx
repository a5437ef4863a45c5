import { MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Detail, Overview } from '../../shared/views';
import { Inline } from '../text/Inline';
import { useShowMore } from '../ui/ShowMore';
import { BlockBody } from './Blocks';
import { Section } from '../ui/Section';
import { Prompt } from './Prompt';
import { ThenAndNow } from './ThenAndNow';

const ITEMS_PER_STEP = 10;

export function OverviewTab({
  detail,
  overview,
  failure,
}: {
  detail: Detail;
  overview: Overview | undefined;
  failure: string | undefined;
}): ReactNode {
  const { id, openQuestions, nextStep, gates, drift } = detail;
  const [questions, moreQuestions] = useShowMore(openQuestions, ITEMS_PER_STEP, 'question');
  return (
    <>
      {openQuestions.length > 0 && (
        <Section
          heading={openQuestions.some(({ answer }) => answer === null) ? 'Waiting on you' : 'Answered'}
        >
          {questions.map(({ text, note, answer }, index) => (
            <div key={index} className="question">
              <MessageCircleQuestion aria-hidden />
              <p className="lead">
                <Inline text={text} />
              </p>
              {answer !== null && (
                <p>
                  <strong>Your answer:</strong> <Inline text={answer} />
                </p>
              )}
              {note && answer === null && (
                <p className="muted">
                  <Inline text={note} />
                </p>
              )}
            </div>
          ))}
          {moreQuestions}
        </Section>
      )}
      {nextStep && (
        <Section heading="Next step">
          <p className="lead">
            <Inline text={nextStep} />
          </p>
        </Section>
      )}
      {drift?.now && <ThenAndNow detail={detail} drift={drift} />}
      {gates.length > 0 && (
        <Section heading="Gates">
          <ul className="lines">
            {gates.map(({ command, status, note }, index) => (
              <li key={index} className="wraps">
                <span className={`tag gate ${status === 'green' ? 'green' : 'amber'}`}>
                  {status === 'green' ? 'Green' : 'Due'}
                </span>
                <span className="mono">{command}</span>
                <span className="note">{note.replaceAll('`', '')}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {overview?.blocks.map((block, index) => (
        <Section key={index} heading={block.heading}>
          <BlockBody id={id} block={block} />
        </Section>
      ))}
      {failure && <p className="note">The rest could not be read: {failure}</p>}
      <Prompt detail={detail} />
    </>
  );
}
