import type { Problem } from '../../../../shared/handoff';
import { clip } from '../../../../shared/wording';
import type { Line, Section } from '../../text/markdown';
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
export type Sections = Partial<Record<SectionName, Section>>;

const NAMES = new Map(SECTIONS.map((name) => [name.toLowerCase(), name]));

const nameOf = ({ heading }: Section): SectionName | undefined =>
  NAMES.get(heading.toLowerCase().replace(/ ?:$/, '').replace(/\s+/g, ' '));

export function namedSections(sections: Section[]): Sections {
  const named: Sections = {};
  for (const section of sections) {
    const name = section.level === 2 ? nameOf(section) : undefined;
    if (name) named[name] ??= section;
  }
  return named;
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

const SLOTS = [
  'command',
  'branch',
  'base',
  'path',
  'title',
  'decision',
  'question',
  'full SHA',
  'short SHA',
  'recorded SHA',
  'this file',
  'repository root',
  'skill name',
  'reason',
];
const SLOT_OPENINGS = [
  'where:', 'one-line description', 'absolute path', 'branch, or', '16-hex', 'yyyy-mm-dd', 'mstack-handoff skill',
  'status code', 'the cheapest gate', 'its passing result', 'the exact next', 'the next two', 'What the work',
  'what the change', 'remote branch', 'n ahead', 'link, state', 'plan folder', 'from git stash', 'worktree paths',
  '"builds and tests', '#41 or', 'Open, In progress', 'evidence or', 'last output', 'why it has', 'why the next',
  'answer and', 'Something the next',
]; // prettier-ignore
const PLACEHOLDER = new RegExp(`<(?:${SLOTS.join('|')}|(?:${SLOT_OPENINGS.join('|')})[^<>]*)>`, 'g');

export function placeholderProblems(lines: Line[]): Problem[] {
  return lines.flatMap(({ text, number }) =>
    (text.match(PLACEHOLDER) ?? []).map((slot) =>
      error('placeholder', number, `The template slot ${clip(slot, 60)} was not filled in.`),
    ),
  );
}
