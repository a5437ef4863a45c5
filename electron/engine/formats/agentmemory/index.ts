import pLimit from 'p-limit';
import type { Block } from '../../../../shared/detail';
import { causeOf } from '../../../common/errors';
import { quotedPath } from '../../../common/quoting';
import { isRecord, textIn } from '../../base/json';
import { sectionsOf, splitLines, textOf } from '../../base/markdown';
import type { Handoff, Parsed } from '../../model/handoff';
import type { FormatOptions, KnownRepos, ServerFormat } from '../common/format';
import { bullets, markdownBlock, warning } from '../common/parts';
import { skillPrompt } from '../common/prompts';
import { addressOf, call, DEFAULT_URL, listAll, recordsIn } from './client';
import { latestPerRepo, toSession, type Session } from './sessions';
import { summarize } from './summary';

/** What a recall needs. */
interface Data {
  query: string;
  project: string;
  sessionIds: string[];
}

const PARALLEL_CALLS = 6;
const TOP_CONCEPTS = 5;
const RECALL_LIMIT = 10;

const agentScope = ({ agentId }: FormatOptions): Record<string, string> => (agentId ? { agentId } : {});

/** A session that has not changed since the last poll is not asked about again. */
let summaries = new Map<string, Parsed<never>>();

async function fetchHandoffs(
  options: FormatOptions,
  worktreeAround: KnownRepos['worktreeAround'],
): Promise<(Parsed<Data> & { key: string })[]> {
  const sessions = (await listAll(options, 'sessions', agentScope(options))).flatMap(toSession);
  const fresh = new Map<string, Parsed<never>>();
  const summaryOf = async (session: Session): Promise<Parsed<never>> => {
    const version = JSON.stringify(session);
    try {
      const parsed =
        summaries.get(version) ??
        summarize(session, await listAll(options, 'observations', { sessionId: session.id }));
      fresh.set(version, parsed);
      return parsed;
    } catch (error) {
      const summary = {
        ...session.summary,
        narrative: session.summary.narrative ?? 'The session has no summary.',
      };
      return {
        ...summarize({ ...session, summary }, []),
        problems: [warning('no-observations', null, `Its observations could not be read. ${causeOf(error)}`)],
      };
    }
  };
  const handoffs = await pLimit(PARALLEL_CALLS).map(
    latestPerRepo(sessions, worktreeAround),
    async ({ key, folder, session, ids }) => {
      const query = session.summary.concepts.slice(0, TOP_CONCEPTS).join(' ');
      return {
        ...(await summaryOf(session)),
        key,
        folder,
        data: { query, project: session.project, sessionIds: ids },
      };
    },
  );
  summaries = fresh;
  return handoffs;
}

async function recall({ data }: Handoff<Data>, options: FormatOptions): Promise<Block[]> {
  if (!data?.query) return [];
  try {
    const { results } = await call(
      options,
      'search',
      {},
      { query: data.query, project: data.project, limit: RECALL_LIMIT, ...agentScope(options) },
    );
    // The server does not hold results to the project.
    const ours = new Set(data.sessionIds);
    const related = recordsIn(results).flatMap(({ observation, sessionId }) => {
      if (!isRecord(observation) || !ours.has(textIn(sessionId ?? observation.sessionId) ?? '')) return [];
      return [textIn(observation.title), textIn(observation.narrative)].filter(Boolean).join(': ') || [];
    });
    return markdownBlock('Related, from recall', bullets(related));
  } catch (error) {
    return markdownBlock('Related, from recall', `Recall failed. ${causeOf(error)}`);
  }
}

export const agentmemory: ServerFormat<Data> = {
  kind: 'server',
  id: 'agentmemory',
  label: 'agentmemory',
  where: 'The latest session of each repo, from your agentmemory server',
  isOnByDefault: () => Boolean(process.env.AGENTMEMORY_URL),
  options: [
    { name: 'url', label: 'Server', placeholder: DEFAULT_URL },
    { name: 'agentId', label: 'Agent id', placeholder: 'All agents' },
  ],
  addressOf,
  template: /^## (Summary|Key files|Decisions|Errors)$/gm,
  fetch: fetchHandoffs,
  prompt: (handoff, { agent, folder }) =>
    skillPrompt(agent, 'handoff', quotedPath(folder ?? handoff.folder ?? '')),
  describe: async (handoff, { options }) => [
    ...sectionsOf(splitLines(handoff.document)).flatMap(({ heading, lines }) =>
      markdownBlock(heading, textOf(lines)),
    ),
    ...(await recall(handoff, options)),
  ],
};
