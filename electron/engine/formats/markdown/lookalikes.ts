// Files that have a handoff's name or place, and are none.
import { basename } from 'node:path';
import type { Note } from '../common/free-text/note';
import type { Outline } from '../common/free-text/outline';
import { substanceOf } from '../common/free-text/title';
import { fold, isAbout, mentions } from '../common/free-text/vocabulary';

/** Such as [branch name], <what to do>, {{date}} or YYYY-MM-DD, as the whole of a value or an item. */
const SLOT =
  /^(?:[-*] (?:\[ \] )?|\d+\. )?[`_*]*(?:\[[^\]]{2,}\]|<[^<>/]{2,}>|\{\{?[^{}]+\}\}?|yyyy-mm-dd.*|\.{3}|…)[`_*]*$/i;
const CV_HEADING = /^((work|professional) )?experience$|^education$|^employment/;
/** These names are mostly logs, CVs, or a manual's page on a keyword. */
const COMMON_NAME = /^(resume|progress|continue|whats.next)\.md$/i;

function isTemplate(path: string, { outline: { title, parts }, fields, parsed, plan }: Note): boolean {
  const saysSo = (text: string): boolean => isAbout(substanceOf(text), 'template');
  if (saysSo(basename(path)) || saysSo(title?.heading ?? '')) return true;
  const values = [
    ...fields.map(({ value }) => value),
    ...parts.flatMap(({ own }) => own.find(({ text }) => text)?.text ?? []),
  ];
  const slots = values.filter((text) => SLOT.test(text)).length;
  return Boolean(parsed.isUndated) && slots >= 2 && (!plan.guess || SLOT.test(plan.guess));
}

/** A skill, a command or a rule for an agent. */
const isInstruction = ({ entries }: Outline, text: string): boolean =>
  entries.some(({ key }) =>
    /^(allowed-tools|argument-hint|alwaysApply|user-invocable|disable-model-invocation)$/.test(key),
  ) || /(?<!`)\$ARGUMENTS\b/.test(text);

export function isLookalike(path: string, note: Note): boolean {
  const { outline, plan } = note;
  const { recorded, isPlainText: isYaml } = note.parsed;
  const { keys, title, parts, source: text } = outline;
  if (isTemplate(path, note) || isInstruction(outline, text)) return true;
  // YAML is as often a program's config.
  if (isYaml)
    return (
      (!plan.guess &&
        text.trim() !== '' &&
        keys.filter(({ name }) =>
          mentions(name, 'goal', 'state', 'branch', 'questions', 'decisions', 'past', 'updated', 'date'),
        ).length < 2) ||
      keys.some(({ name }) => /^(apiversion|openapi|jobs)$/.test(name))
    );
  if (!COMMON_NAME.test(basename(path)) || basename(path) === 'CONTINUE.md') return false;
  if (parts.some(({ name }) => CV_HEADING.test(name))) return true;
  const opening = fold([title?.heading, ...outline.opening.slice(0, 5).map((line) => line.text)].join(' '));
  if (/^progress/i.test(basename(path)))
    return (
      !/hand ?o(ff|ver)|resume|next session/.test(opening) &&
      !parts.some(({ name }) => mentions(name, 'nextSession', 'resume'))
    );
  return (
    !plan.guess &&
    !recorded.branch &&
    !recorded.commit &&
    !parts.some(
      ({ name }) =>
        mentions(name, 'nextSession', 'resume', 'remaining') ||
        (isAbout(name, 'state', 'past') && name !== 'summary'),
    )
  );
}
