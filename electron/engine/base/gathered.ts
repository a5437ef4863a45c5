import { setImmediate } from 'node:timers/promises';

/** Makes one call of `load` serve all questions that are asked in the same turn. It answers in their order. */
export function gathered<Question, Answer>(
  load: (questions: Question[]) => Promise<Answer[]>,
): (question: Question) => Promise<Answer> {
  let batch: { questions: Question[]; answers: Promise<Answer[]> } | null = null;
  const begin = (questions: Question[]): typeof batch & object => ({
    questions,
    answers: setImmediate().then(() => {
      batch = null;
      return load(questions);
    }),
  });
  return async (question) => {
    const { questions, answers } = (batch ??= begin([]));
    const index = questions.push(question) - 1;
    return (await answers)[index] as Answer;
  };
}
