import { dirname } from 'node:path';
import type { Question } from '../../../../../shared/handoff';
import { cellsOf, itemsOf, unbold } from '../../../base/markdown';
import type { Parsed } from '../../../model/handoff';
import type { HandoffFile } from '../format';
import { blank, question } from '../parts';
import { readDate } from './dates';
import { partAfter, readFields, type Field } from './fields';
import { readGates } from './gates';
import { readPlan, type Plan } from './next-step';
import { itemsUnder, NUMBERING, readOutline, topicsOf, trailOf, type Outline, type Part } from './outline';
import { readRecorded } from './recorded';
import { readTitle } from './title';
import { fold, isAbout, mentions, opensWith, piecesOf, without } from './vocabulary';
import { isDone, isNone } from './wording';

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

function readQuestions(outline: Outline, fields: Field[]): Question[] {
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

const OPEN_BOX = /^\s*([-*+]|\d+[.)]) \[ \]/;

/** "Done" must be the whole of it, or end a clause: "done with the parser" is a report of progress. */
function saysFinished(value: string): boolean {
  const [first = '', ...rest] = piecesOf(fold(value).replace(/[.!;]/g, ','));
  const goesOn = rest.some(
    (piece) => mentions(piece, 'remaining', 'nextSteps', 'action') && !opensWith(piece, 'finished', 'none'),
  );
  return (
    mentions(first, 'finished') &&
    !/[\p{L}\p{N}]/u.test(without(first, 'finished', 'and')) &&
    !goesOn &&
    !/\b(but|except|not)\b/.test(rest.join())
  );
}

function saysDone({ lines, parts }: Outline, fields: Field[]): boolean {
  const status =
    fields.find(({ label, part }) => isAbout(label, 'state') && (!part || mentions(part.name, 'state')))
      ?.value ||
    itemsOf(parts.find(({ name, parent }) => !parent?.parent && isAbout(name, 'state'))?.own ?? [])[0]?.text;
  return (
    status !== undefined &&
    saysFinished(status) &&
    !lines.some(({ text, isCode }) => !isCode && OPEN_BOX.test(text))
  );
}

export interface Note {
  parsed: Parsed<never>;
  outline: Outline;
  fields: Field[];
  plan: Plan;
  /** The value of a key in the front matter. */
  valueOf: (key: string) => string | undefined;
}

export const isYaml = (path: string | null): boolean => /\.ya?ml$/i.test(path ?? '');

/** What a file in no fixed shape says. Formats whose body is free text start from this. */
export function readNote(file: Pick<HandoffFile, 'path' | 'savedAt' | 'text'>): Note {
  const outline = readOutline(file.text(), isYaml(file.path));
  const fields = readFields(outline);
  const { recorded, problems } = readRecorded(outline, fields);
  const { dating, problems: dateProblems } = readDate(file, outline, fields);
  const plan = readPlan(outline, fields);
  const parsed = {
    ...blank(readTitle(file.path, outline, fields, plan)),
    ...dating,
    ...{ recorded, nextStep: plan.step },
    saysDone: (!plan.guess && saysDone(outline, fields)) || undefined,
    folder: dirname(file.path),
    openQuestions: readQuestions(outline, fields),
    gates: readGates(outline, fields),
    problems: [...problems, ...dateProblems],
    isPlainText: isYaml(file.path),
  };
  return {
    parsed,
    outline,
    fields,
    plan,
    valueOf: (name) => itemsUnder(outline, name)[0],
  };
}
