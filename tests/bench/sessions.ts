import { ClaudeSession, CodexSession } from '../../build/scenario/sessions';

/** Recent ones, spread over the load's other repos. One in sixty stopped at a limit. Gives the variables that lead to them. */
export function writeSessions(world, count: number) {
  for (let index = 0; index < count; index++) {
    const folder = world.path(`home/code/repo${2 + (index % (count / 4))}`);
    const session = new (index % 2 ? ClaudeSession : CodexSession)(world.path('sessions'), folder);
    session.ask(`Request ${index}`).reply('Done.').ask('Go on').reply('Done.');
    session.add({ type: 'bookkeeping', text: 'x'.repeat(6000) });
    if (index % 60 === 0) session.ask('More').hitUsageLimit();
  }
  return { CLAUDE_CONFIG_DIR: world.path('sessions/.claude'), CODEX_HOME: world.path('sessions/.codex') };
}
