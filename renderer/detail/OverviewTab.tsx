import { MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Detail, Overview } from '../../shared/views';
import { copy } from '../commands/actions';
import { call } from '../engine/call';
import { Inline } from '../text/Inline';
import { CopyButton } from '../ui/Button';
import { BlockBody } from './Blocks';
import { Section } from '../ui/Section';
import { ThenAndNow } from './ThenAndNow';

const MAX_SHOWN_PROMPT_CHARS = 50_000;

function Prompt({ detail: { id, prompt, promptHasSecret, extras } }: { detail: Detail }): ReactNode {
  const buttons = extras.map((label, index) => (
    <CopyButton
      key={label}
      copyKey={label}
      className="small"
      onClick={() => copy(label, call('handoff.copyExtra', { id, index }))}
    >
      {label}
    </CopyButton>
  ));
  return (
    <Section heading="Prompt" aside={buttons}>
      {prompt === null ? (
        <p className="muted">This handoff cannot be resumed as it is. Its problems say why.</p>
      ) : (
        <pre className="prompt">{prompt.slice(0, MAX_SHOWN_PROMPT_CHARS)}</pre>
      )}
      {(prompt?.length ?? 0) > MAX_SHOWN_PROMPT_CHARS && (
        <p className="note">It goes on, and is copied whole.</p>
      )}
      {promptHasSecret && (
        <p className="note">A secret is masked here. The copy holds it exactly as written.</p>
      )}
    </Section>
  );
}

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
  return (
    <>
      {openQuestions.length > 0 && (
        <Section heading="Waiting on you">
          {openQuestions.map(({ text, note }, index) => (
            <div key={index} className="question">
              <MessageCircleQuestion aria-hidden />
              <p className="lead">
                <Inline text={text} />
              </p>
              {note && (
                <p className="muted">
                  <Inline text={note} />
                </p>
              )}
            </div>
          ))}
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
