// Sessions that stopped short, before the agent could write a handoff.
import { basename } from 'node:path';
import type { Ending } from '../../../../shared/handoff';
import { quotedPath } from '../../../common/quoting';
import { knownAgent, TRANSCRIPT_AGENTS } from '../../agents';
import { readConversation } from '../../agents/sessions/conversation';
import { REACH } from '../../agents/sessions/ends';
import { agentByFileName, foldersOf, sessionFiles } from '../../agents/sessions/files';
import { recordsFolder } from '../../agents/sessions/record';
import { isOnlyCheck } from '../../agents/sessions/requests';
import { orNull } from '../../base/files';
import { sectionsOf, splitLines, wholeTextOf } from '../../base/markdown';
import type { Carried } from '../../model/continuation';
import type { Handoff, Parsed } from '../../model/handoff';
import type { FileFormat } from '../common/format';
import { blank, markdownBlock } from '../common/parts';
import { documentOf, outcomeOf, secretsOfCheck, TEMPLATE, withoutOwnAccount } from './document';
import { parseSession } from './parse';
import { interruptedAmong } from './select';

/** What we have read of a session, for when its transcript is gone. */
const KEPT_NAME = 'session.json';

const HOW_IT_STOPPED: Record<Ending, string> = {
  'usage-limit': 'stopped at a usage limit',
  'context-limit': 'stopped at a context limit',
  credit: 'ran out of credit',
  'spend-limit': 'stopped at a spend limit',
  'too-large': 'stopped at a request that was too large',
  'mid-turn': 'was cut off in the middle of a turn',
  shutdown: 'was open when the machine went down',
};

function promptText({ path, foundIn, session, nextStep }: Handoff): string {
  const stop = session?.stop;
  const source =
    foundIn === 'kept'
      ? `What is left of it is in ${quotedPath(path ?? '')}.`
      : `Its transcript is ${quotedPath(path ?? '')}, in JSON lines and perhaps long, so read it from the end. A message that the user queued during a turn counts, and a turn that was rewound does not.`;
  const task =
    nextStep && stop?.ending !== 'shutdown' ? 'finish the last request' : 'ask the user what is left';
  return `Continue the work of a ${knownAgent(session?.agent ?? '').label} session${stop ? ` that ${HOW_IT_STOPPED[stop.ending]}` : ''}. ${source} Compare what it did with the repo as it is now, and ${task}.`;
}

/** A row needs only its ends, so it is read again for all that was said between them. */
function carry({ path, document, session }: Handoff, isBrief: boolean): Partial<Carried> {
  const file = path ? sessionFiles()(path) : null;
  const read = file && orNull(() => readConversation(file, REACH.handoff));
  const check = read?.lastCheck;
  const how = session?.stop ? HOW_IT_STOPPED[session.stop.ending] : 'has ended';
  const whole = read ? documentOf(read, '') : document;
  return {
    goal: `Finish what the user asked for in a session that ${how}. Where two requests differ, the later one holds. The rest of this section is from its transcript.\n\n${isBrief ? withoutOwnAccount(whole) : whole}`,
    pullRequest: read?.pullRequest,
    secrets: check ? secretsOfCheck(check) : undefined,
    gates:
      check && isOnlyCheck(check.command)
        ? [{ command: check.command, status: 'due', note: `in the session it ${outcomeOf(check)}` }]
        : [],
  };
}

function keptText({
  title,
  writtenAt,
  folder,
  recorded,
  branchSeenAt,
  nextStep,
  session,
  document,
}: Handoff): Buffer {
  const kept = { title, writtenAt, folder, recorded, branchSeenAt, nextStep, session, document };
  return Buffer.from(JSON.stringify(kept, null, 2));
}

export const session: FileFormat = {
  kind: 'files',
  id: 'session',
  label: 'Interrupted sessions',
  where:
    'Agent sessions of the last 14 days that were cut off or hit a limit, found through their transcripts and our hooks',
  traits: { isTranscript: true, isNeverSuperseded: true },
  template: TEMPLATE,
  locations: [
    ...TRANSCRIPT_AGENTS.map(({ transcripts }) => ({
      anchor: 'home' as const,
      start: () => foldersOf(transcripts),
      glob: transcripts.glob,
    })),
    { anchor: 'home', start: recordsFolder, glob: '*.jsonl' },
  ],
  sniff: (path) => agentByFileName(path) !== undefined,
  select: interruptedAmong,
  parse: (file) =>
    basename(file.path) === KEPT_NAME
      ? { ...blank(''), ...(JSON.parse(file.text()) as Partial<Parsed>), passesOwnChecker: true }
      : parseSession(file),
  keptTexts: (handoff) => new Map([[KEPT_NAME, keptText(handoff)]]),
  prompt: (handoff) => (handoff.session ? { text: promptText(handoff), roomForNews: Infinity } : null),
  describe: ({ document }) =>
    sectionsOf(splitLines(document)).flatMap(({ heading, lines }) =>
      markdownBlock(heading, wholeTextOf(lines, document)),
    ),
  carry,
};
