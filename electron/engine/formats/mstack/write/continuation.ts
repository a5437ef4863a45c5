// What a new handoff takes over from the one that it continues, by section.
import type { AnsweredQuestion, Gate } from '../../../../../shared/handoff';
import { shortSha } from '../../../../../shared/wording';
import { oneLine } from '../../../../common/controls';
import type { Continuation } from '../../../model/continuation';
import { bullets, codeSpan } from '../../common/parts';
import { asSectionText } from './escape';
import { withoutQuestions } from '../items';
import type { SectionName } from '../structure';

export const MAX_LISTED_COMMITS = 50;

/** We run no gate, so none is green in the new handoff. */
function gateItem({ command, status, note }: Gate): string {
  const reason =
    status === 'green'
      ? `it was not run again for this handoff. Before, it was green${note ? `: ${note}` : ''}`
      : note.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()) ||
        'it was due in the earlier handoff';
  return oneLine(`Due: ${codeSpan(command)}, because ${reason}`);
}

function questionItem({ text, note, answer }: AnsweredQuestion): string {
  if (answer !== null) return oneLine(`Approved by the user: asked "${text}", they answered: ${answer}`);
  return oneLine(`Blocked on the user: ${text} ${note?.startsWith('Recommended:') ? note : ''}`);
}

function commitsText({ commits }: Continuation): string {
  if (!commits) return 'The commits since the earlier handoff are not known.';
  if (commits.length === 0) return 'There are no commits since the earlier handoff.';
  const items = commits
    .slice(0, MAX_LISTED_COMMITS)
    .map(({ sha, subject }) => `\`${shortSha(sha)}\` ${oneLine(subject)}`);
  const more = commits.length > items.length ? ['and more before these'] : [];
  return `Commits since the earlier handoff, newest first:\n\n${bullets([...items, ...more])}`;
}

export const sourceOf = ({ path, label }: Continuation): string =>
  path ? codeSpan(oneLine(path)) : `a record in ${label}`;

export function carriedSections(earlier: Continuation): Partial<Record<SectionName, string>> {
  const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join('\n\n');
  return {
    Goal: asSectionText(earlier.goal),
    State: bullets([`Continues: ${sourceOf(earlier)} (revision ${earlier.revision})`]),
    Scope: commitsText(earlier),
    Gates: bullets(earlier.gates.filter(({ command }) => command.trim()).map(gateItem)),
    Decisions: paragraphs(
      asSectionText(withoutQuestions(earlier.decisions)),
      bullets([
        ...earlier.questions.map(questionItem),
        ...(earlier.note ? [oneLine(`A note from the user: ${earlier.note}`)] : []),
      ]),
    ),
    Gotchas: paragraphs(bullets(earlier.warnings.map(oneLine)), asSectionText(earlier.gotchas)),
  };
}
