import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findCaller } from '../../../electron/engine/agents/sessions/caller';
import { Endings } from '../../../electron/engine/agents/sessions/endings';
import { sessionFiles } from '../../../electron/engine/agents/sessions/files';
import { agentProcess, backdate, beforeBoot } from '../../helpers/agent-process';
import { cli } from '../../helpers/cli';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { minutesAgo } from '../../helpers/stories';
import { isPosix } from '../../helpers/world';

const endings = async () => (await cli.list()).map(({ session }) => session?.ending);
const isLinux = process.platform === 'linux';

/** Its transcript has been silent for two hours. */
function silent(session) {
  utimesSync(session.path, minutesAgo(120), minutesAgo(120));
  return session;
}

test.each([
  ['claude', 'billing_error', 'Credit balance is too low', 'credit'],
  ['claude', 'rate_limit', "You've hit your org's monthly spend limit", 'spend-limit'],
  ['claude', 'invalid_request', 'Request too large (max 32MB).', 'too-large'],
  ['claude', 'max_output_tokens', 'The model has reached its context window limit.', 'context-limit'],
  ['claude', 'max_output_tokens', 'The response exceeded the 32000 output token maximum.', undefined],
  ['claude', 'rate_limit', 'Server is temporarily limiting requests (not your usage limit)', undefined],
  ['claude', 'server_error', 'The quota service is down', undefined],
  ['codex', 'organization_spend_limit_exceeded', 'Spent', 'spend-limit'],
  ['codex', 'session_budget_exceeded', 'Spent', 'spend-limit'],
  ['codex', 'usage_limit_exceeded', 'Quota exceeded. Check your plan and billing details.', 'credit'],
  ['codex', { http_connection_failed: { http_status_code: 413 } }, 'Payload Too Large', 'too-large'],
  ['codex', { response_too_many_failed_attempts: { http_status_code: 429 } }, 'Rate limit', undefined],
  ['codex', 'server_overloaded', 'At capacity', undefined],
])('%s failing with %j, "%s", has the ending %s', async (agent, error, message, ending) => {
  silent(world[agent](world.repo()).ask('Add CSV export').fail(error, message));
  expect(await endings()).toEqual(ending ? [ending] : []);
});

describe('by its transcript alone', () => {
  const begin = (agent) => world[agent](world.repo()).ask('Add CSV export').edit('a.txt');

  test.each(['claude', 'codex'])(
    'a turn of %s counts as cut off only after a long silence',
    async (agent) => {
      const session = begin(agent);
      expect(await endings()).toEqual([]);
      silent(session);
      expect(await cli.list()).toMatchObject([
        { nextStep: 'Add CSV export', session: { ending: 'mid-turn', limit: null } },
      ]);
    },
  );

  test.each([
    ['claude', 'finished', (session) => session.reply('Done.')],
    [
      'claude',
      'was stopped with Esc',
      (session) => session.ask('[Request interrupted by user for tool use]'),
    ],
    [
      'claude',
      'was left with /exit',
      (session) => session.add({ type: 'cost-state' }).add({ type: 'cost-state' }),
    ],
    ['codex', 'finished', (session) => session.reply('Done.')],
    ['codex', 'was stopped with Esc', (session) => session.event('turn_aborted')],
    ['codex', 'left a command in the background', (session) => session.reply('Done.').run('npm start')],
  ])('a turn of %s that %s is not listed', async (agent, _, end) => {
    silent(end(begin(agent)));
    expect(await endings()).toEqual([]);
  });

  test('a closed terminal is seen at once, since Claude Code saves as it ends', async () => {
    begin('claude').add({ type: 'cost-state' });
    expect(await endings()).toEqual(['mid-turn']);
  });

  test("Claude Code's note tells whether its process lives, however long the turn", async () => {
    const session = silent(begin('claude'));
    const agent = agentProcess(world, 'claude', session);
    const note = { pid: agent.pid, sessionId: session.id, cwd: session.folder };
    world.write(`home/.claude/sessions/${agent.pid}.json`, JSON.stringify(note));
    expect(await endings()).toEqual([]);
    expect((await cli.check(session.path)).session.ending).toBeNull();
    await agent.kill();
    expect(await endings()).toEqual(['mid-turn']);
  });

  test('a note from a container proves no end', async () => {
    const session = begin('claude');
    const note = { pid: 4_000_000, sessionId: session.id, cwd: session.folder, pidDomain: 'linux:a:pid:[1]' };
    world.write('home/.claude/sessions/4000000.json', JSON.stringify(note));
    expect(await endings()).toEqual([]);
  });

  test.runIf(isLinux)("Codex's lock tells the same", async () => {
    const session = begin('codex');
    const lock = world.write(`home/.codex/thread-writer-locks/${session.id}.lock`, '');
    const holder = spawn('flock', ['-F', lock, 'sh', '-c', 'echo; read line']);
    world.processes.push(holder);
    await once(holder.stdout, 'data');
    silent(session);
    expect(await endings()).toEqual([]);
    session.edit('b.txt');
    holder.kill('SIGKILL');
    await once(holder, 'exit');
    expect(await endings()).toEqual(['mid-turn']);
  });
});

test.runIf(isLinux).each([
  ['app-server', 'unknown'],
  ['resume', 'open'],
])('a thread at its limit that `codex %s` has locked is %s', async (command, expected) => {
  const session = world.codex(world.repo()).ask('Add CSV export').hitUsageLimit();
  const lock = world.write(`home/.codex/thread-writer-locks/${session.id}.lock`, '');
  world.write(command, 'echo; read line');
  const holder = spawn('flock', ['-F', lock, 'sh', command], { cwd: world.root });
  world.processes.push(holder);
  await once(holder.stdout, 'data');
  expect(new Endings().openness(sessionFiles()(session.path))).toBe(expected);
});

describe.runIf(isPosix)("by the hooks' record", () => {
  async function inTurn(at?: Date) {
    const repo = world.repo();
    const session = world.claude(repo, { at });
    const agent = agentProcess(world, 'claude', session);
    await agent.send('UserPromptSubmit', { prompt: 'Add CSV export' });
    session.ask('Add CSV export').reply('Starting.');
    return { repo, session, agent };
  }

  test('a session is running until its process is killed, and the window follows that', async () => {
    const { repo, session, agent } = await inTurn();
    silent(session);
    world.handoff(repo);
    const { row, titles } = await liveDesk();
    await expect.poll(() => row()?.running).toBe('Claude Code');
    expect(titles()).toEqual(['Fix the export']);
    await agent.kill();
    await expect.poll(() => row('Add CSV export')?.ending).toBe('mid-turn');
    await expect.poll(() => row().running).toBeNull();
  });

  test.each([
    ['its terminal is closed in a turn', [['SessionEnd', { reason: 'other' }]], ['mid-turn']],
    ['only a subagent has finished', [['Stop', { agent_id: 'a1' }]], ['mid-turn']],
    ['it is compacted in a turn, and killed', [['SessionStart', { source: 'compact' }]], ['mid-turn']],
    ['the user quits', [['SessionEnd', { reason: 'prompt_input_exit' }]], []],
    ['its turn has ended', [['Stop', {}]], []],
  ])('when %s', async (_, events, expected) => {
    const { agent } = await inTurn();
    for (const [name, fields] of events) await agent.send(name, fields);
    await agent.kill();
    expect(await endings()).toEqual(expected);
  });

  test.runIf(isLinux)(
    'from inside a sandbox, which hides its process, a running session is not called cut off',
    async ({ skip }) => {
      await inTurn();
      const { code, out } = world.run(['list'], { through: ['unshare', '-rpf', '--mount-proc'] });
      if (code !== 0) skip('No namespace can be made here.');
      expect(out).toMatch(/^No handoffs/);
    },
  );

  test('an agent whose transcript we do not read is listed from the record', async () => {
    const repo = world.repo();
    const agent = agentProcess(world, 'opencode', { id: 'ses_1', folder: repo.path });
    await agent.send('UserPromptSubmit', { prompt: 'Add CSV export' });
    await agent.send('Stop');
    await agent.send('UserPromptSubmit', { prompt: 'Drop the table', message_id: 'm2' });
    await agent.send('Stop');
    await agent.send('Rewind', { rewind_to: 'm2' });
    await agent.send('UserPromptSubmit', { prompt: 'continue' });
    await agent.kill();
    expect(await cli.list()).toMatchObject([
      {
        title: 'Add CSV export',
        nextStep: 'Add CSV export',
        session: { agent: 'opencode', id: 'ses_1', ending: 'mid-turn' },
      },
    ]);
  });

  test('without /proc, the process is found through ps', async () => {
    expect(await findCaller('claude', [], 'darwin')).toMatchObject({ pid: process.ppid });
  });

  describe('after the machine went down', () => {
    async function idleThen(time: Date, last?: (agent) => unknown) {
      const { repo, session, agent } = await inTurn(time);
      repo.write({ 'a.txt': 'one\nhalf of the export\n' });
      await agent.send('Stop');
      await last?.(agent);
      if (agent.isAlive()) await agent.kill();
      backdate(world, time, session.path, repo.file('a.txt'));
      return repo;
    }

    test('one that was open is listed with no next step, for as long as its work is uncommitted', async () => {
      const repo = await idleThen(beforeBoot());
      expect(await cli.list()).toMatchObject([{ nextStep: null, session: { ending: 'shutdown' } }]);
      repo.commit('Export');
      expect(await endings()).toEqual([]);
      repo.write({ 'b.txt': 'other work\n' });
      expect(await endings()).toEqual([]);
      expect((await cli.run('status', repo.path)).out).toBe('');
      expect((await cli.run('prompt', repo.path)).code).toBe(1);
    });

    test.each([
      [
        'the restart closed its terminal',
        2,
        (agent) => agent.send('SessionEnd', { reason: 'other' }),
        ['shutdown'],
      ],
      [
        'the user quit just before',
        2,
        (agent) => agent.send('SessionEnd', { reason: 'prompt_input_exit' }),
        [],
      ],
      [
        'its terminal was closed long before',
        60,
        (agent) => agent.send('SessionEnd', { reason: 'other' }),
        [],
      ],
      ['we saw it end without a word long before', 60, (agent) => agent.kill().then(endings), []],
    ])('where %s', async (_, minutes, last, expected) => {
      await idleThen(beforeBoot(minutes), last);
      expect(await endings()).toEqual(expected);
    });

    test('one that has left a handoff is not listed beside it', async () => {
      world.handoff(await idleThen(beforeBoot()));
      expect(await cli.titles()).toEqual(['Fix the export']);
    });

    test("with no hooks, Claude Code's leftover note shows it", async () => {
      const repo = world.repo().write({ 'a.txt': 'two\n' });
      const session = world.claude(repo, { at: beforeBoot() }).ask('Add CSV export').reply('Done.');
      session.link({ type: 'system', subtype: 'away_summary', content: 'Next, add the header.' });
      backdate(world, beforeBoot(), session.path, repo.file('a.txt'));
      expect(await endings()).toEqual([]);
      const note = { pid: 4_000_000, sessionId: session.id, cwd: repo.path };
      world.write('home/.claude/sessions/4000000.json', JSON.stringify(note));
      expect(await cli.list()).toMatchObject([
        { nextStep: 'Next, add the header.', session: { ending: 'shutdown' } },
      ]);
    });
  });
});
