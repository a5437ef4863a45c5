// What was removed and when, and what could not be kept.
import type { Settlement } from '../../../../shared/handoff';
import { count, grouped, size, someOf } from '../../../../shared/wording';
import { agentNamed } from '../../agents';
import type { AgentEvent } from '../../model/checkpoint';
import type { Removal } from '../../model/work';
import type { NotKept } from '../../work/checkpoints/not-kept';
import { LIMITS } from '../../work/checkpoints/store';
import { lostLines, namesOf, strayHint } from './work';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
/** Within this, the two ends of a span read as one time. */
const CLOSE_MS = 2 * 60_000;

const SETTLED: Record<Settlement, string> = {
  rescued: 'You have rescued it.',
  dismissed: 'You dismissed this loss.',
};

const HOW: Record<Removal['how'], string> = {
  'put-back': '',
  'stash-dropped': ' when their stash was dropped',
  'worktree-removed': ' when their worktree was removed',
};

/** Such as "30 Dec 15:04", in local time. */
function clockText(time: number): string {
  const date = new Date(time);
  return `${date.getDate()} ${MONTHS[date.getMonth()]} ${date.toTimeString().slice(0, 5)}`;
}

export const agentLabel = ({ agent }: AgentEvent): string => agentNamed(agent)?.label ?? 'an agent';

function whenSentence({ since, until, turn }: Removal): string {
  const when =
    until === null
      ? `after ${clockText(since)}`
      : until - since < CLOSE_MS
        ? `on ${clockText(until)}`
        : `between ${clockText(since)} and ${clockText(until)}`;
  return `It happened ${when}${turn ? `, during ${agentLabel(turn)}'s turn` : ''}.`;
}

/** `earlier` is how many more losses wait behind it. */
export function lossSentence(removal: Removal, earlier = 0): string {
  const { files, how, settled } = removal;
  const lines = lostLines(files);
  return [
    `Uncommitted changes were lost${HOW[how]}: ${namesOf(files)}${lines ? ` (${lines})` : ''}.`,
    whenSentence(removal),
    `No branch, stash or worktree holds them.${strayHint(files)}`,
    settled && SETTLED[settled],
    earlier > 0 && `${count(earlier, 'earlier loss is', 'earlier losses are')} listed after this one.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function notKeptSentence(notKept: NotKept): string {
  if (notKept.kind === 'failed')
    return `Checkpoints are not being saved: ${notKept.cause.replace(/\.$/, '')}.`;
  const { tooLarge, noRoom, unreadable, omitted, isUnfinished } = notKept;
  const parts = [
    tooLarge.length > 0 && `${someOf(tooLarge, 2)} (over ${size(LIMITS.fileBytes)})`,
    noRoom.length > 0 && `${someOf(noRoom, 2)} (over ${size(LIMITS.checkpointBytes)} in total)`,
    unreadable.length > 0 && `${someOf(unreadable, 2)} (unreadable)`,
    omitted > 0 &&
      `${count(omitted, 'file')} (${isUnfinished ? 'not read yet' : `over the limit of ${grouped(LIMITS.files)}`})`,
  ];
  return `Not kept in checkpoints: ${parts.filter(Boolean).join('; ')}.`;
}
