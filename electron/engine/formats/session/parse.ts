// From a session's file to a handoff.
import { lastName } from '../../../common/paths';
import { shortLine } from '../../../common/secrets';
import {
  firstRequestOf,
  lastRequestOf,
  readConversation,
  type Conversation,
} from '../../agents/sessions/conversation';
import { Endings } from '../../agents/sessions/endings';
import { REACH } from '../../agents/sessions/ends';
import { sessionFiles, type SessionFile } from '../../agents/sessions/files';
import { recordPath, SESSION_ID } from '../../agents/sessions/record';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { blank, warning } from '../common/parts';
import { resumedPathIn } from '../common/prompts';
import { cut, documentOf } from './document';

const MAX_TITLE_CHARS = 120;
const MAX_OPENING_CHARS = 1200;

/** Our own prompts all open alike, so a session that began with one is named after its handoff. */
function titleOf(conversation: Conversation, { agent }: SessionFile): string {
  const { name, goal } = conversation;
  const request = cut(firstRequestOf(conversation) ?? '');
  const path = resumedPathIn(request);
  // An agent may name a session by how its first request opens.
  const own = name && !request.startsWith(name.replace(/(…|\.\.\.)$/, '')) ? name : goal;
  const title = own ? cut(own) : path ? `Resume ${lastName(path)}` : request;
  return shortLine(title || `${agent.label} session`, MAX_TITLE_CHARS);
}

export function parseSession(given: HandoffFile): Parsed<never> {
  const file = sessionFiles()(given.path);
  if (!file) throw new Error('it is not a transcript of a supported agent');
  const { agent, home } = file;
  given.watch(given.path);
  const ending = new Endings().of(file);
  const conversation = readConversation(file, REACH.row);
  const { id = '', startedIn, folder, branch, branchSeenAt, summary, messages } = conversation;
  if (!SESSION_ID.test(id)) throw new Error(`it contains no ${agent.label} session`);
  given.watch(recordPath(agent.id, id));
  // Its process can end with no change to any file.
  if (!ending) given.unsettle();

  const stop = ending && { ending: ending.ending, at: ending.at, resetsAt: ending.resetsAt };
  // Its last request has been answered, so only the agent's recap can say what is left.
  const recap = summary?.isRecap && summary.isCurrent ? summary.text : undefined;
  const next = stop?.ending === 'shutdown' ? recap : lastRequestOf(conversation);
  const opening = shortLine(cut(messages[0]?.text ?? ''), MAX_OPENING_CHARS);
  return {
    ...blank(titleOf(conversation, file)),
    writtenAt: new Date(stop?.at ?? given.savedAt).toISOString(),
    folder,
    branchSeenAt,
    recorded: { branch, commit: null, fingerprint: null },
    nextStep: next ? cut(next) : null,
    session: { agent: agent.id, id, home, startedIn, opening, stop },
    // Each stop is a handoff of its own, whatever bookkeeping follows it.
    identity: `${id} ${stop?.at ?? 'ended'}`,
    ownState: stop ? undefined : 'done',
    isNoHandoff: conversation.isSubagent,
    problems: stop
      ? []
      : [warning('not-interrupted', null, 'This session is still running, or ended normally.')],
    passesOwnChecker: true,
    document: documentOf(conversation, ending?.message ?? ''),
  };
}
