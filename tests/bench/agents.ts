import { appendFileSync, truncateSync, utimesSync } from 'node:fs';
import { ClaudeSession, CodexSession } from '../../build/scenario/sessions';
import { median, ms, report, timed } from './figures';

const TRANSCRIPTS = 2500;
const TRANSCRIPT_BYTES = 2 << 20;
const RUNS = 7;

/** Every tenth is recent, and ten of those were interrupted. The middle of each is a hole, which nothing reads. */
function writeHistory(home: string, folder: string) {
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

export function transcripts(usual) {
  const { world, files } = usual();
  writeHistory(world.path('history'), world.path('home/code/repo0'));
  const env = { CLAUDE_CONFIG_DIR: world.path('history/.claude'), CODEX_HOME: world.path('history/.codex') };
  const list = (options, expected) =>
    timed(() => {
      const rows = world.run(['list', '--all'], options).out.match(/^ {2}\S/gm).length;
      if (rows !== expected) throw new Error(`The list is wrong: ${rows} rows, not ${expected}`);
    });
  const pairs = Array.from({ length: RUNS }, () => [
    list({}, files.length),
    list({ env }, files.length + 10),
  ]);
  const [without, beside] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  const ratio = beside / without;
  report(
    '`list --all` beside 5 GB of transcripts',
    `${ms(beside)}, ${ratio.toFixed(2)}x`,
    ms(without),
    '1.2x at most',
    ratio <= 1.2,
  );
}

export function hook(usual) {
  const { world } = usual();
  world.cli('list');
  const input = JSON.stringify({ hook_event_name: 'SessionStart', cwd: world.path('home/code/repo1') });
  const start = () => {
    if (!world.run(['hook', 'claude'], { input }).out.includes('Verdict: Drifted'))
      throw new Error('The notice has no verdict');
  };
  const time = median(Array.from({ length: RUNS }, () => timed(start)));
  report("An agent's start hook", ms(time), '', 'within its 2.5 s', time < 2500);
}
