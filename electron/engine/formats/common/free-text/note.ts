import { dirname } from 'node:path';
import type { Parsed } from '../../../model/handoff';
import type { HandoffFile } from '../format';
import { blank } from '../parts';
import { readDate } from './dates';
import { readFields, type Field } from './fields';
import { readNextStep } from './next-step';
import { itemsUnder, readOutline, type Outline } from './outline';
import { readQuestions } from './questions';
import { readRecorded } from './recorded';
import { readTitle } from './title';

export interface Note {
  parsed: Parsed<never>;
  outline: Outline;
  fields: Field[];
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
  const nextStep = readNextStep(outline, fields)?.step ?? null;
  const parsed = {
    ...blank(readTitle(file.path, outline, fields, nextStep)),
    ...dating,
    ...{ recorded, nextStep },
    folder: dirname(file.path),
    openQuestions: readQuestions(outline, fields),
    problems: [...problems, ...dateProblems],
    isPlainText: isYaml(file.path),
  };
  return {
    parsed,
    outline,
    fields,
    valueOf: (name) => itemsUnder(outline, name)[0],
  };
}
