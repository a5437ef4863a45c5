// What the user tells the next agent: answers, and a note.
import './replies.css';
import { CircleCheck, MessageCircleQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AnsweredQuestion } from '../../shared/handoff';
import type { Detail } from '../../shared/detail';
import type { Row } from '../../shared/rows';
import { clip } from '../../shared/wording';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { focusList } from '../list-model/focus';
import { selectUndone } from '../list-model/navigation';
import { saveTyped, setTyped } from '../state/typed';
import { attemptChange } from '../state/undo';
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
  { id, title }: Row,
  noun: string,
  saved: string | null,
  set: (text: string) => Promise<unknown>,
): ReplyProps['save'] {
  const setAndShow = (text: string): Promise<void> => set(text).then(() => refetch(keys.handoff(id)));
  return (text) => {
    const work = setAndShow(text);
    if (text !== (saved ?? ''))
      attemptChange(work, {
        message: () => `${text ? 'Saved' : 'Removed'} your ${noun}`,
        what: `${text ? 'saving' : 'removing'} your ${noun} for “${clip(title, 60)}”`,
        undo: () => setAndShow(saved ?? '').then(() => selectUndone(id)),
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
  row,
  question: { text, note, answer },
}: {
  row: Row;
  question: AnsweredQuestion;
}): ReactNode {
  const name = `answer ${row.task} ${text}`;
  const save = saver(row, 'answer', answer, (typed) =>
    call('handoff.answer', { target: row.id, question: text, text: typed }),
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

export function Questions({ row, detail: { openQuestions } }: { row: Row; detail: Detail }): ReactNode {
  const [shown, more] = useShowMore(openQuestions, QUESTIONS_PER_STEP, 'question');
  if (openQuestions.length === 0) return null;
  return (
    <Section heading={openQuestions.some(({ answer }) => answer === null) ? 'Waiting on you' : 'Answered'}>
      {shown.map((question, index) => (
        <Question key={`${index} ${question.text}`} row={row} question={question} />
      ))}
      {more}
    </Section>
  );
}

export function Note({ row, detail: { note, answersWarning } }: { row: Row; detail: Detail }): ReactNode {
  return (
    <Section heading="Note for the next agent">
      <Reply
        name={`note ${row.task}`}
        label="Note for the next agent"
        placeholder="Anything it should know"
        saved={note}
        save={saver(row, 'note', note, (text) => call('handoff.setNote', { id: row.id, text }))}
      />
      {answersWarning && <Warnings warnings={[answersWarning]} />}
    </Section>
  );
}
