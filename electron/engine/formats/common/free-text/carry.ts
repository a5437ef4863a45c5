// The goal, decisions and gotchas of a plain handoff, under a heading or after a label.
import { textOf, wholeTextOf } from '../../../base/markdown';
import type { Carried } from '../../../model/continuation';
import { readFields, type Field } from './fields';
import { readOutline, topicsOf, trailOf, type Part } from './outline';
import { isAbout, mentions, piecesOf, type Kind } from './vocabulary';

/** Its value, with the lines that go on with it: up to a blank one, or to the next item or label beside it. */
function fieldText({ value, after }: Field): string {
  const lines = after();
  const rest = value ? lines : lines.slice(lines.findIndex(({ text }) => text !== ''));
  const isEnd = (text: string): boolean =>
    text === '' || (value !== '' && /^([-*+] |\*\*|\p{L}+:)/u.test(text));
  const end = rest.findIndex(({ text }) => isEnd(text));
  return `${value}\n${textOf(end < 0 ? rest : rest.slice(0, end))}`.trim();
}

export function carryFreeText(document: string, isYaml: boolean): Carried {
  const outline = readOutline(document, isYaml);
  const parts = topicsOf(outline);
  const fields = new Set(
    readFields(outline).filter(({ isFrontMatter, isHeading }) => !isFrontMatter && !isHeading),
  );
  const taken = new Set<Part>();
  const isTaken = (part: Part | null): boolean => trailOf(part).some((each) => taken.has(each));

  const about = (kind: Kind, isHeading: (name: string) => boolean): string => {
    const texts: string[] = [];
    for (const part of parts.filter(({ name }) => isHeading(name))) {
      if (isTaken(part)) continue;
      taken.add(part);
      // A heading may say it all, as "Goal: ship it" does.
      texts.push(
        [/[:：]\s*(\S.*)/.exec(part.heading)?.[1], wholeTextOf(part.lines, document)].join('\n').trim(),
      );
    }
    for (const field of fields)
      if (isAbout(field.label, kind) && !isTaken(field.part) && fields.delete(field))
        texts.push(fieldText(field));
    return texts.filter(Boolean).join('\n\n');
  };
  const whollyAbout = (kind: Kind): string =>
    about(kind, (name) => piecesOf(name).some((piece) => isAbout(piece, kind)));

  const goal = whollyAbout('goal');
  const gotchas = about('gotchas', (name) => mentions(name, 'gotchas'));
  const decisions = about('decisions', (name) => mentions(name, 'decisions') && !mentions(name, 'questions'));
  return {
    goal: goal || whollyAbout('summary') || wholeTextOf(outline.opening, document),
    decisions,
    gotchas,
  };
}
