import type { Problem } from '../../../../shared/handoff';
import { isFence, sectionsOf, splitLines, type Line, type Section } from '../../base/markdown';
import { error } from '../common/parts';

export const SECTIONS = [
  'Start here',
  'Goal',
  'State',
  'Scope',
  'Gates',
  'Decisions',
  'Gotchas',
  'Suggested skills',
  'If the state changed',
] as const;

export type SectionName = (typeof SECTIONS)[number];
type Sections = Partial<Record<SectionName, Section>>;

const NAMES = new Map(SECTIONS.map((name) => [name.toLowerCase(), name]));

/** Models number the headings, or give them a symbol or a colon. */
const nameOf = ({ heading }: Section): SectionName | undefined =>
  NAMES.get(
    heading
      .toLowerCase()
      .replace(/^[^a-z]+| ?:$/g, '')
      .replace(/\s+/g, ' '),
  );

interface Structure {
  lines: Line[];
  sections: Section[];
  named: Sections;
}

function structureOf(lines: Line[]): Structure {
  const sections = sectionsOf(lines);
  const named: Sections = {};
  for (const section of [...sections.filter(({ level }) => level === 2), ...sections]) {
    const name = nameOf(section);
    if (name) named[name] ??= section;
  }
  return { lines, sections, named };
}

/** A fence that is never closed, or that wraps the whole file, would hide sections that mstack's checker sees. */
export function readStructure(text: string): Structure {
  const fenced = structureOf(splitLines(text));
  const found = ({ named }: Structure): number => Object.keys(named).length;
  if (found(fenced) === SECTIONS.length) return fenced;
  const unfenced = structureOf(fenced.lines.map((line) => ({ ...line, isCode: isFence(line.text) })));
  return found(unfenced) > found(fenced) ? unfenced : fenced;
}

export function structureProblems(sections: Section[], named: Sections, lastLine: number): Problem[] {
  const problems: Problem[] = [];
  let previous: SectionName | undefined;
  SECTIONS.forEach((name, index) => {
    const section = named[name];
    if (!section) {
      const next = SECTIONS.slice(index).find((later) => named[later]);
      const line = (next && named[next]?.number) ?? lastLine;
      problems.push(error('missing-section', line, `The section "${name}" is missing.`));
      return;
    }
    if (previous && section.number < (named[previous]?.number ?? 0)) {
      problems.push(error('section-order', section.number, `"${name}" must come after "${previous}".`));
    }
    if (section.lines.every(({ text }) => text === '')) {
      problems.push(
        error('empty-section', section.number, `"${name}" is empty. Write "None" and the reason.`),
      );
    }
    previous = name;
  });
  const first = sections.find(({ level }) => level === 2);
  if (first && named['Start here'] && !nameOf(first)) {
    problems.push(error('section-order', first.number, '"Start here" must be the first section.'));
  }
  return problems;
}
