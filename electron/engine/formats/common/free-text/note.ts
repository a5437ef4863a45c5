// The reader of plain handoffs starts here. Each value has a file of its own, and is left out rather than guessed.
import { dirname } from 'node:path';
import { itemsOf } from '../../../base/markdown';
import type { Parsed } from '../../../model/handoff';
import type { HandoffFile } from '../format';
import { blank } from '../parts';
import { readDate } from './dates';
import { readFields, type Field } from './fields';
import { readGates } from './gates';
import { readPlan, type Plan } from './next-step';
import { itemsUnder, readOutline, type Outline } from './outline';
import { readQuestions } from './questions';
import { readRecorded } from './recorded';
import { readTitle } from './title';
import { fold, isAbout, mentions, opensWith, piecesOf, without } from './vocabulary';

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
  frontMatter: (key: string) => string | undefined;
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
    recorded,
    nextStep: plan.step,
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
    frontMatter: (name) => itemsUnder(outline, name)[0],
  };
}
