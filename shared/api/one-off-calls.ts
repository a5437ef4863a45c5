import * as z from 'zod/mini';
import type { Agent, Connection, ConnectionChange } from '../agents';
import type { Diff, FullReport, Listing, Pending, PromptText, Report } from '../reports';
import type { Row } from '../rows';
import { REPORT, ROW } from './exact';
import { call, gives, none, nothing, text, typed } from './spec';

const target = z.object({ target: typed });
const connection = z.object({ agent: text, isConnected: z.boolean() });
const listed = z.object({ folder: z.optional(typed), includesClosed: z.boolean() });

/** These stand alone. Each loads what it is about and no more, and watches nothing. */
export const ONE_OFF_CALLS = {
  'report.rows': call(listed, gives<Listing<Row>>({ items: ROW, folder: true }), 'bad-input'),
  /** Slower than the rows: a prompt says where the work went, which takes a search through history. */
  'report.list': call(listed, gives<Listing<Report>>({ items: REPORT, folder: true }), 'bad-input'),
  /** What waits in the worktree around a folder, or the one handoff that is named. */
  'report.status': call(target, gives<Pending>({ reports: REPORT }), 'bad-input', 'not-found'),
  /** Takes a checkpoint. */
  'report.check': call(
    target,
    gives<FullReport>({ ...REPORT, changes: { files: true }, workFiles: true }),
    'bad-input',
    'not-found',
    'git',
  ),
  /** A folder stands for its newest open handoff. */
  'report.prompt': call(
    z.object({ target: typed, agent: z.optional(text) }),
    gives<PromptText>({ exact: true }),
    'bad-input',
    'not-found',
    'nothing-to-give',
    'unreadable',
  ),
  'report.diff': call(target, gives<Diff>(), 'bad-input', 'not-found', 'nothing-to-give', 'git'),
  'report.fingerprint': call(
    z.object({ folder: typed }),
    gives<string>(),
    'bad-input',
    'nothing-to-give',
    'git',
  ),

  /** Points the hooks at this install. With `adopts`, it looks for hooks that another machine has written. */
  'agents.follow': call(z.object({ adopts: z.boolean() }), nothing),
  /** Puts `handoff-desk` on the user's PATH, and says how that went. */
  'system.installCommand': call(none, gives<string>(true), 'bad-input', 'not-saved'),
  'agents.connections': call(none, gives<Connection[]>({ path: true })),
  /** Null where there is nothing to change. */
  'agents.preview': call(connection, gives<ConnectionChange | null>(true), 'bad-input'),
  'agents.connect': call(connection, gives<Connection>({ path: true }), 'bad-input', 'not-saved'),
  /** The reply to a session's start, from what is known after `waitMs`. */
  'agents.start': call(
    z.object({ agent: typed, input: typed, waitMs: z.number() }),
    gives<object | null>(true),
    'bad-input',
  ),

  'notices.list': call(none, gives<string[]>()),
  'notices.add': call(z.object({ text }), nothing),
  'notices.dismiss': call(none, nothing),
  'system.agents': call(none, gives<(Agent & { isInstalled: boolean })[]>()),
};
