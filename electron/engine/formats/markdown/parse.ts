import { basename, dirname } from 'node:path';
import {
  itemsOf,
  saysNone,
  sectionsOf,
  splitLines,
  unbold,
  type Line,
  type Section,
} from '../../text/markdown';
import { writtenTime } from '../../text/time';
import { blank, question } from '../common/parts';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { frontMatterLength, readFields } from './fields';
import { readRecorded } from './recorded';

export const NEXT_HEADING =
  /\b(next (steps?|actions?|up|session)|action items?|to resume|resume (here|point|instructions)|do next|what.?s next)\b|^\W*(next|todo|remaining work)\W*$/i;
const QUESTION_HEADING = /\b(open questions?|blockers?|unresolved questions?)\b|^\W*questions\W*$/i;
const PLAIN_TITLE = /^\W*(session[ _-]?)?hand-?off([ _-]?(notes?|document|doc))?(\.md)?\W*$/i;
const DATED_NAME = /^\d{4}-\d\d-\d\d(?:[_-]\d\d-\d\d(?:-\d\d)?|[T_-]\d{4}(?:\d\d)?)?(?!\d)/;

/** People also head a section with a bold line or an underline. */
export function bodySections(lines: Line[]): Section[] {
  const body = lines.slice(frontMatterLength(lines));
  return sectionsOf(
    body.map((line, index) => {
      const underline =
        line.text && /^\w/.test(line.text) && !body[index - 1]?.text
          ? /^(=|-)\1{2,}$/.exec(body[index + 1]?.text ?? '')?.[1]
          : undefined;
      const marks =
        underline === '=' ? '#' : underline ? '##' : /^\*\*[^*]+\*\*:?$/.test(line.text) ? '######' : null;
      return marks && !line.isCode ? { ...line, text: `${marks} ${line.text}` } : line;
    }),
  );
}

/** The list under these headings, or their paragraphs if there is no list. Ticked items are over. */
function itemsUnder(sections: Section[], heading: RegExp): string[] {
  const texts = sections
    .filter((section) => heading.test(section.heading) && (section.level > 1 || section !== sections[0]))
    .flatMap(({ lines }) => {
      const items = itemsOf(lines);
      const bulleted = new Set(
        lines.filter(({ text }) => /^\s*([-*+•]|\d+[.)])\s/.test(text)).map(({ number }) => number),
      );
      const list = bulleted.size > 0 ? items.filter(({ number }) => bulleted.has(number)) : items;
      return list.filter(({ indent }) => indent <= (list[0]?.indent ?? 0)).map(({ text }) => text);
    });
  const open = texts
    .filter((text) => !/^(\[[xX]\]|~~|\|)/.test(text))
    .map((text) => unbold(text.replace(/^\[ \]\s*/, '')));
  return [...new Set(open)].filter((text) => text && !saysNone(text));
}

export function parseMarkdown(file: HandoffFile): Parsed {
  const name = basename(file.path);
  const lines = splitLines(file.text());
  const sections = bodySections(lines);
  const fields = readFields(lines);
  const { branch, commit, dates, problems } = readRecorded(fields);
  const titles = [
    sections.find(({ level }) => level === 1)?.heading,
    ...['topic', 'title'].map((label) => fields.find((field) => field.label === label)?.value),
  ];
  return {
    ...blank(
      titles.find((title) => title && /[\p{L}\p{N}]/u.test(title) && !PLAIN_TITLE.test(title)) ?? name,
    ),
    writtenAt: writtenTime([...dates, DATED_NAME.exec(name)?.[0]], file.savedAt),
    folder: dirname(file.path),
    recorded: { branch, commit, fingerprint: null },
    nextStep: itemsUnder(sections, NEXT_HEADING)[0] ?? null,
    openQuestions: itemsUnder(sections, QUESTION_HEADING).map((text) => question(text)),
    problems,
  };
}
