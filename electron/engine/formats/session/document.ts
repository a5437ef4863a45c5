// A session's document. It quotes the session, and adds nothing.
import { stripVTControlCharacters } from 'node:util';
import { isInside, repoRelative } from '../../../common/paths';
import {
  cutBetweenWords,
  findSecrets,
  maskedLines,
  shortLine,
  type FoundSecrets,
} from '../../../common/secrets';
import type { Conversation, LastCheck, Message } from '../../agents/sessions/conversation';
import { bullets, codeSpan } from '../common/parts';

const MAX_QUOTED_CHARS = 6000;
/** For all of the user's messages. Those between the first and the last are cut shorter before any is left out. */
const MAX_ASKED_CHARS = 60_000;
const CUTS = [MAX_QUOTED_CHARS, 1500, 400];
/** What introduces a message takes about this much. */
const LEAD_CHARS = 30;
const MAX_FILES = 100;
const OUTPUT = { lines: 15, chars: 20_000, lineChars: 200 };

const LEFT_OUT = 'Some of the session is left out here. The transcript has all of it.';
const LEADS = {
  first: 'First, the user asked:',
  later: 'Later, the user asked:',
  'mid-turn': 'While it worked, the user added:',
  unread: 'The user added this, which it never read:',
};

/** The words that every session's document has. */
export const TEMPLATE = new RegExp(`^## .*|^(${[LEFT_OUT, ...Object.values(LEADS)].join('|')})$`, 'gm');

export const cut = (text: string, length = MAX_QUOTED_CHARS): string =>
  stripVTControlCharacters(cutBetweenWords(text, length));

const quote = (text: string): string => text.replace(/\r\n?/g, '\n').replace(/^/gm, '> ');

function withinCap(messages: (Message | null)[]): (Message | null)[] {
  const sizeOf = (message: Message | null): number => (message?.text.length ?? 0) + LEAD_CHARS;
  let fitted = messages;
  for (const length of CUTS) {
    const lengthAt = (index: number): number => (index % (messages.length - 1) ? length : MAX_QUOTED_CHARS);
    fitted = messages.map(
      (message, index) => message && { ...message, text: cut(message.text, lengthAt(index)) },
    );
    if (fitted.reduce((sum, message) => sum + sizeOf(message), 0) <= MAX_ASKED_CHARS) return fitted;
  }
  const [first = null, ...rest] = fitted;
  let room = MAX_ASKED_CHARS - sizeOf(first);
  return [first, null, ...rest.slice(rest.findLastIndex((message) => (room -= sizeOf(message)) < 0) + 1)];
}

const requestsText = ({ messages }: Conversation): string =>
  withinCap(messages)
    .map((message, index) =>
      message
        ? `${LEADS[message.when ?? (index === 0 ? 'first' : 'later')]}\n\n${quote(message.text)}`
        : LEFT_OUT,
    )
    .join('\n\n');

function filesText({ edits, folder, hasGap }: Conversation): string {
  const files = edits
    .slice(-MAX_FILES)
    .map((path) =>
      codeSpan(shortLine(folder && isInside(path, folder) ? repoRelative(folder, path) : path, 500)),
    );
  const isPartial = files.length > 0 && (hasGap || edits.length > files.length);
  return bullets(files) + (isPartial ? '\n\nThere may be more.' : '');
}

/** A pipe can hide a failure, so a code of 0 is not called a pass. */
export function outcomeOf({ result, hasLaterEdits }: LastCheck): string {
  const code = result?.code ?? null;
  const end =
    code === null ? 'did not run to its end' : `${code === 0 ? 'ended' : 'failed'} with exit code ${code}`;
  return `${end}, and ${hasLaterEdits ? 'files were edited after that' : 'no edit followed'}`;
}

const outputOf = ({ result }: LastCheck): string =>
  stripVTControlCharacters(result?.output.slice(-OUTPUT.chars) ?? '');
const lastOf = (lines: string[]): string[] => lines.filter((line) => line.trim()).slice(-OUTPUT.lines);

/** Its lines are cut short, so the document has them masked already. */
export const secretsOfCheck = (check: LastCheck): FoundSecrets =>
  findSecrets([cut(check.command), ...lastOf(outputOf(check).split('\n'))].join('\n')).found;

function checkText(check: LastCheck): string {
  const last = lastOf(maskedLines(outputOf(check)));
  const output = last.map((line) => shortLine(line, OUTPUT.lineChars)).join('\n');
  const lead = `${codeSpan(shortLine(cut(check.command), 500))} ${outcomeOf(check)}.`;
  return output ? `${lead} Its output ended:\n\n${quote(output)}` : lead;
}

/** `message` is what the agent said as it stopped. */
export function documentOf(conversation: Conversation, message: string): string {
  const { reply, summary, lastCheck, pullRequest } = conversation;
  const own = (text: string | undefined): string | undefined => text && quote(cut(text));
  const sections = {
    Requests: requestsText(conversation),
    "The agent's own summary, not checked": own(summary?.text),
    "The agent's last reply, not checked": own(reply),
    'Files that it edited': filesText(conversation),
    'Last test or build': lastCheck && checkText(lastCheck),
    'Pull request': pullRequest && shortLine(pullRequest, 500),
    'How it stopped': own(message),
  };
  return Object.entries(sections)
    .flatMap(([heading, text]) => (text ? `## ${heading}\n\n${text}\n` : []))
    .join('\n');
}

/** All that a session says is quoted, so only our own headings open a line. */
export const withoutOwnAccount = (document: string): string =>
  document
    .split(/^(?=## )/m)
    .filter((section) => !/^## (The agent's|How it stopped)/.test(section))
    .join('');
