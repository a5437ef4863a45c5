// What a plain handoff asks of the user, or is blocked on.
import type { Question } from '../../../../../shared/handoff';
import { cellsOf, itemsOf, unbold } from '../../../base/markdown';
import { question } from '../parts';
import { partAfter, type Field } from './fields';
import { isDone, isNone } from './intent';
import { NUMBERING, topicsOf, trailOf, type Outline, type Part } from './outline';
import { isAbout, mentions, opensWith } from './vocabulary';

/** Its list, or else its subheadings, or else its paragraphs. */
function textsIn({ own, children }: Part): string[] {
  const items = itemsOf(own.filter(({ text }) => !cellsOf(text)));
  const list = items.filter(({ isListed }) => isListed);
  if (list.length > 0)
    return list.filter(({ indent }) => indent <= (list[0]?.indent ?? 0)).map(({ text }) => text);
  if (children.length === 0) return items.map(({ text }) => text);
  return children.flatMap((child) =>
    NUMBERING.test(child.heading) || /[?？]/.test(child.heading)
      ? child.heading.replace(NUMBERING, '')
      : opensWith(child.name, 'past')
        ? []
        : textsIn(child),
  );
}

export function readQuestions(outline: Outline, fields: Field[]): Question[] {
  const asks = ({ name }: Part): boolean => mentions(name, 'questions');
  const headed = topicsOf(outline).filter(
    (part) =>
      asks(part) &&
      !mentions(part.name, 'past') &&
      !trailOf(part.parent).some((outer) => asks(outer) || opensWith(outer.name, 'past')),
  );
  const labelled = fields.filter(
    ({ label, part, isFrontMatter, isHeading }) =>
      !part && !isFrontMatter && !isHeading && isAbout(label, 'questions'),
  );
  const texts = [...headed, ...labelled.map(partAfter)]
    .flatMap(textsIn)
    .filter((text) => !isDone(unbold(text)))
    .map((text) => unbold(text.replace(/^\[ \]\s*/, '')));
  return [...new Set(texts)].filter((text) => text && !isNone(text)).map((text) => question(text));
}
