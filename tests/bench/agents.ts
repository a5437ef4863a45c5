import { appendFileSync, truncateSync, utimesSync } from 'node:fs';
import { ClaudeSession, CodexSession } from '../../build/scenario/sessions';
import { reportRatio, timedInTurn } from './figures';

const TRANSCRIPTS = 2500;
const TRANSCRIPT_BYTES = 2 << 20;
const RUNS = 7;

/** Every tenth is recent, and ten of those were interrupted. The middle of each is a hole, which nothing reads. */
export function writeHistory(home: string, folder: string) {
  for (let index = 0; index < TRANSCRIPTS; index++) {
    const session = new (index % 20 < 10 ? ClaudeSession : CodexSession)(home, folder).ask(
      `Request ${index}`,
    );
    truncateSync(session.path, TRANSCRIPT_BYTES);
    appendFileSync(session.path, '\n');
    session
      .ask('Go on')
      .reply('Done.')
      .add({ type: 'bookkeeping', text: 'x'.repeat(60_000) });
    if (index % 250 === 0) session.ask('More').hitUsageLimit();
    if (index % 10 > 0) utimesSync(session.path, new Date('2025-01-01'), new Date('2025-01-01'));
  }
}

export function transcripts({ usual }) {
  const { world, files } = usual();
  writeHistory(world.path('history'), world.path('home/code/repo0'));
  const env = { CLAUDE_CONFIG_DIR: world.path('history/.claude'), CODEX_HOME: world.path('history/.codex') };
  const list = (options, expected: number) => () => {
    const rows = world.run(['list', '--all'], options).out.match(/^ {2}\S/gm).length;
    if (rows !== expected) throw new Error(`The list is wrong: ${rows} rows, not ${expected}`);
  };
  // Each has a cache of its own, as two machines would.
  const beside = { env: { ...env, HANDOFF_DESK_HOME: world.path('history/data') } };
  const [without, time] = timedInTurn(RUNS, list({}, files.length), list(beside, files.length + 10));
  reportRatio('`list --all` beside 5 GB of transcripts', time, without, 1.2);
}
