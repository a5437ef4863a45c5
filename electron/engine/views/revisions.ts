// A task's revisions, and what each dropped from the one before.
import type { RevisionView } from '../../../shared/history';
import { groupBy } from '../../../shared/memo';
import { oneLine } from '../../common/controls';
import { isFence, splitLines } from '../base/markdown';
import type { Desk } from '../desk/desk';
import { formatOf } from '../formats';
import { hasLetters } from '../formats/common/free-text/vocabulary';
import type { Revision } from '../model/task';
import type { Entry } from '../tasks/entry';
import { bareLine } from '../tasks/same-task';
import { readKept } from '../tasks/store/kept';

const MAX_DROPPED_LINES = 200;
/** These change with every revision. */
const FIELD = /^\W*(branch|head|commit|tree|date|updated|written|status|repository|continues)\W{0,3}:/i;

/** With its secrets masked. Null where none was kept. */
export function textOfRevision({ tasks }: Desk, revision: Revision): string | null {
  const texts = tasks.textsOf(revision.key);
  return texts.size > 0 ? readKept(revision, texts).handoff.document : null;
}

function droppedFrom(
  before: string,
  after: string,
  { format }: Revision,
): NonNullable<RevisionView['dropped']> {
  const { template } = formatOf({ format });
  const now = oneLine(after.split('\n').map(bareLine).join(' '));
  const dropped: { heading: string; text: string }[] = [];
  let heading = '';
  for (const { text, isCode } of splitLines(before)) {
    const bare = bareLine(text);
    if (!isCode && /^#{1,6} /.test(text)) heading = text.startsWith('# ') ? '' : text.replace(/^#+ /, '');
    else if (dropped.length === MAX_DROPPED_LINES) break;
    else if (
      hasLetters(template ? text.replace(template, '') : bare) &&
      !FIELD.test(text) &&
      !isFence(text) &&
      !now.includes(bare)
    )
      dropped.push({ heading, text: bare });
  }
  return [...groupBy(dropped, (each) => each.heading)].map(([name, lines]) => ({
    heading: name,
    lines: lines.map(({ text }) => text),
  }));
}

/** Newest first. Only the newest `compared` say what they dropped. */
export function revisionViews(desk: Desk, { revision: own }: Entry, compared: number): RevisionView[] {
  const stored = desk.tasks.ofTask(own.task).filter(({ isPassing }) => !isPassing);
  const all = (stored.length > 0 || own.isPassing ? stored : [own]).reverse();
  const texts = all.slice(0, compared + 1).map((each) => textOfRevision(desk, each));
  return all.map(({ key, savedAt, title, path }, index) => {
    const [after, before, earlier] = [texts[index], texts[index + 1], all[index + 1]];
    return {
      id: key,
      title,
      path,
      isLatest: index === 0,
      at: new Date(savedAt).toISOString(),
      dropped: after && before && earlier ? droppedFrom(before, after, earlier) : null,
    };
  });
}
