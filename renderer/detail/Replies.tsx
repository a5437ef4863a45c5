// What the user tells the next agent: answers, and a note.
import './replies.css';
import { CircleCheck, MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AnsweredQuestion } from '../../shared/handoff';
import type { Detail } from '../../shared/detail';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { focusList } from '../list-model/focus';
import { select } from '../list-model/navigation';
import { saveTyped, setTyped } from '../state/typed';
import { undoable } from '../state/undo';
import { Inline } from '../text/Inline';
import { Button } from '../ui/Button';
import { Warnings } from '../ui/Callout';
import { Section } from '../ui/Section';
import { useShowMore } from '../ui/ShowMore';
import { useSavedText } from '../ui/use-saved-text';

const QUESTIONS_PER_STEP = 10;
const RECOMMENDATION = /\brecommend(?:ed|ation)(?: answer)?\W{0,3}:[*_\s]*(\S.*)/is;

interface ReplyProps {
  name: string;
  label: string;
  placeholder: string;
  saved: string | null;
  save: (text: string) => Promise<unknown>;
}

/** Gives what saves a field of this task, so that Undo brings back the text that it had. */
function saver(
  id: string,
  noun: string,
  saved: string | null,
  set: (text: string) => Promise<unknown>,
): ReplyProps['save'] {
  const setAndShow = (text: string): Promise<void> => set(text).then(() => refetch(keys.handoff(id)));
  return (text) => {
    const work = setAndShow(text);
    if (text !== (saved ?? ''))
      undoable(work, {
        message: `${text ? 'Saved' : 'Removed'} your ${noun}`,
        what: `${text ? 'saving' : 'removing'} your ${noun}`,
        undo: () => setAndShow(saved ?? '').then(() => select(id)),
      });
    return work;
  };
}

/** Enter ends it and goes back to the list, where the next Enter copies the prompt. */
function Reply({ name, label, placeholder, saved, save }: ReplyProps): ReactNode {
  const { field } = useSavedText(name, saved ?? '', save);
  return (
    <textarea
      aria-label={label}
      placeholder={placeholder}
      {...field}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
        event.preventDefault();
        focusList();
      }}
    />
  );
}

function Question({
  id,
  question: { text, note, answer },
}: {
  id: string;
  question: AnsweredQuestion;
}): ReactNode {
  const name = `answer ${id} ${text}`;
  const save = saver(id, 'answer', answer, (typed) =>
    call('handoff.answer', { target: id, question: text, text: typed }),
  );
  const recommended = RECOMMENDATION.exec(note ?? '')?.[1] ?? RECOMMENDATION.exec(text)?.[1];
  const accept = (): void => {
    setTyped(name, recommended);
    saveTyped(name, save);
  };
  return (
    <div className={`question ${answer === null ? 'blue' : 'green'}`}>
      {answer === null ? (
        <MessageCircleQuestion aria-hidden />
      ) : (
        <CircleCheck role="img" aria-label="Answered" />
      )}
      <p className="lead">
        <Inline text={text} />
      </p>
      {note && (
        <p className="muted">
          <Inline text={note} />
        </p>
      )}
      <div className="answer">
        <Reply
          name={name}
          label={`Your answer: ${text}`}
          placeholder="Your answer"
          saved={answer}
          save={save}
        />
        {recommended && (
          <Button disabled={answer === recommended.trim()} onClick={accept}>
            Accept recommendation
          </Button>
        )}
      </div>
    </div>
  );
}

export function Questions({ detail: { id, openQuestions } }: { detail: Detail }): ReactNode {
  const [shown, more] = useShowMore(openQuestions, QUESTIONS_PER_STEP, 'question');
  if (openQuestions.length === 0) return null;
  return (
    <Section heading={openQuestions.some(({ answer }) => answer === null) ? 'Waiting on you' : 'Answered'}>
      {shown.map((question, index) => (
        <Question key={`${index} ${question.text}`} id={id} question={question} />
      ))}
      {more}
    </Section>
  );
}

export function Note({ detail: { id, note, answersWarning } }: { detail: Detail }): ReactNode {
  return (
    <Section heading="Note for the next agent">
      <Reply
        name={`note ${id}`}
        label="Note for the next agent"
        placeholder="Anything it should know"
        saved={note}
        save={saver(id, 'note', note, (text) => call('handoff.setNote', { id, text }))}
      />
      {answersWarning && <Warnings warnings={[answersWarning]} />}
    </Section>
  );
}
