// Sessions that a limit cut short, before the agent could write a handoff.
import { basename } from 'node:path';
import { upsert } from '../../../../shared/memo';
import { isInside } from '../../../common/paths';
import { knownAgent, SESSION_AGENTS, type SessionAgent } from '../../agents';
import { realPath, statOf } from '../../base/files';
import { sectionsOf, splitLines, wholeTextOf } from '../../base/markdown';
import { DAY_MS } from '../../base/time';
import type { Handoff } from '../../model/handoff';
import type { FileFormat } from '../common/format';
import { markdownBlock } from '../common/parts';
import { endsAtLimit } from './ends';
import { parseSession } from './parse';

/** Twice the longest limit, which is a week's. */
const RECENT_MS = 14 * DAY_MS;
/** For each agent. */
const MAX_TRANSCRIPTS = 1000;

const agentByName = (path: string): SessionAgent | undefined =>
  SESSION_AGENTS.find(({ sessions }) => sessions.fileName.test(basename(path)));

/** By its folder first, since two agents may name their files alike. */
function writerOf(path: string): SessionAgent {
  const holds = (folder: string): boolean => isInside(path, folder) || isInside(path, realPath(folder));
  const agent = SESSION_AGENTS.find(({ sessions }) => holds(sessions.folder())) ?? agentByName(path);
  if (!agent) throw new Error('it is no transcript of an agent that we know');
  return agent;
}

/** By each file's path, size and time, so that an unchanged one is not opened again. */
const endings = new Map<string, boolean>();

function interruptedAmong(paths: string[]): string[] {
  if (endings.size > MAX_TRANSCRIPTS * 4) endings.clear();
  const since = Date.now() - RECENT_MS;
  const recent = paths.flatMap((path) => {
    const stats = statOf(path);
    return stats?.isFile() && stats.mtimeMs > since ? { path, size: stats.size, time: stats.mtimeMs } : [];
  });
  const isInterrupted = ({ path, size, time }: (typeof recent)[number]): boolean => {
    try {
      return upsert(endings, `${path} ${size} ${time}`, () =>
        endsAtLimit(path, size, writerOf(path).sessions),
      );
    } catch {
      // Nothing says that one which we cannot open was interrupted.
      return false;
    }
  };
  return recent
    .sort((a, b) => b.time - a.time)
    .slice(0, MAX_TRANSCRIPTS)
    .filter(isInterrupted)
    .map(({ path }) => path)
    .sort();
}

const sectionsIn = ({ document }: Handoff): { heading: string; text: string }[] =>
  sectionsOf(splitLines(document)).map(({ heading, lines }) => ({
    heading,
    text: wholeTextOf(lines, document),
  }));

export const session: FileFormat = {
  kind: 'files',
  id: 'session',
  label: 'Interrupted sessions',
  where: `Sessions of ${SESSION_AGENTS.map(({ label }) => label).join(' and ')} that ended at a usage or context limit, from the transcripts of the last 14 days`,
  traits: { isTranscript: true, isNeverSuperseded: true },
  template: /^## .*|^(First|Later), the user asked:$|^Some of the session is left out.*/gm,
  locations: SESSION_AGENTS.map(({ sessions }) => ({
    anchor: 'home',
    start: () => sessions.folder(),
    glob: sessions.glob,
  })),
  sniff: (path) => agentByName(path) !== undefined,
  select: interruptedAmong,
  parse: (file) => parseSession(file, writerOf(file.path)),
  prompt: ({ path, session }) =>
    session
      ? {
          text: `Continue the work of a ${knownAgent(session.agent).label} session${session.stop ? ` that stopped at a ${session.stop.limit} limit` : ''}. Its transcript is ${path}, in JSON lines and perhaps long, so read it from the end. Compare what it did with the repo as it is now, and finish the last request.`,
          roomForNews: Infinity,
        }
      : null,
  describe: (handoff) => sectionsIn(handoff).flatMap(({ heading, text }) => markdownBlock(heading, text)),
  carry: ({ document }) => ({
    goal: `Finish what the user asked for in a session that was cut short. The rest of this section is quoted from its transcript.\n\n${document}`,
  }),
};
