// What has become of a task's files.
import type { StaleFileView } from '../../../../shared/detail';
import type { MovedLine, StaleFile } from '../../../../shared/handoff';
import { groupBy } from '../../../../shared/memo';
import { grouped } from '../../../../shared/wording';
import { asItIs } from '../../../common/quoting';
import { MAX_STALE_FILES, type Stale } from '../../model/stale';

const MAX_NAMED_LINES = 3;

/** It follows a number of new commits. */
export const NONE_IN_ITS_FILES = ', none in its files';

/** Such as "2 of its files changed", and then "main changed 1 of its files". */
export function staleClauses(files: StaleFile[]): string[] {
  return [...groupBy(files, ({ on }) => on)]
    .sort(([a], [b]) => Number(a !== null) - Number(b !== null))
    .map(([on, { length }]) =>
      on
        ? `${on} changed ${grouped(length)}${files.length < MAX_STALE_FILES ? '' : ' or more'} of its files`
        : `${grouped(length)}${files.length < MAX_STALE_FILES ? '' : ' or more'} of its files changed`,
    );
}

function lineClause({ line, now, isEdited }: MovedLine): string {
  if (!isEdited) return `line ${line} is now line ${now}`;
  return `line ${line} was edited or removed${now === null ? '' : `, near line ${now} now`}`;
}

/** What follows the file's name, such as "was moved to b.ts (line 3 is now line 5)". */
export function staleFate({ change, to, on, lines }: StaleFile, name = asItIs): string {
  const what = change === 'moved' ? (to ? `moved to ${name(to)}` : 'split up') : change;
  const where = lines.slice(0, MAX_NAMED_LINES).map(lineClause).join('; ');
  return `was ${what}${on ? ` on ${name(on)}` : ''}${where && ` (${where})`}`;
}

export function staleFileView(file: Stale): StaleFileView {
  const { path, change, to, on, isCited, lines, spellings } = file;
  return { path, change, to, on, isCited, lines, spellings, fate: staleFate(file) };
}
