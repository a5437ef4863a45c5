// What is particular to each agent's transcripts.
import { expect, test } from 'vitest';
import { resetIn } from '../../../electron/engine/agents/common/transcript';
import { openRows, openTitles } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { minutesAgo } from '../../helpers/stories';

test("what Claude Code saves as the user's, and is no request, neither names a session nor ends its stop", async () => {
  const session = world.claude(world.repo());
  const chatter = () =>
    session
      .message('user', { content: 'A caveat' }, { isMeta: true })
      .message('user', { content: 'A summary' }, { isCompactSummary: true })
      .message('user', { content: "A subagent's task" }, { isSidechain: true })
      .ask('<command-name>/exit</command-name>')
      .ask('<local-command-stdout>Bye</local-command-stdout>')
      .ask('<bash-input>ls</bash-input>')
      .ask('[Request interrupted by user]')
      .message('assistant', {
        model: '<synthetic>',
        content: [{ type: 'text', text: 'No response requested.' }],
      });
  chatter().ask('<ide_opened_file>a.ts</ide_opened_file>\nAdd CSV export');
  session.ask(
    '<command-message>review</command-message><command-name>/review</command-name><command-args>42</command-args>',
  );
  session.hitUsageLimit();
  chatter();
  expect(await openRows()).toMatchObject([{ title: 'Add CSV export', nextStep: '/review 42' }]);
});

test("Codex's older records are read", async () => {
  world.codex(world.repo()).event('user_message', { message: 'Add PDF export' }).hitUsageLimit();
  expect(await openTitles()).toEqual(['Add PDF export']);
});

test("Codex's subagents are not listed", async () => {
  world
    .codex(world.repo(), { source: { subagent: 'review' } })
    .ask('Review this')
    .hitUsageLimit();
  expect(await openTitles()).toEqual([]);
});

test('a Codex session that switched branches is judged on the one that it stopped on', async () => {
  const repo = world.repo();
  const session = world.codex(repo, { at: minutesAgo(30) }).ask('Add PDF export');
  repo.bytes(['switch', '-qc', 'pdf'], { GIT_COMMITTER_DATE: minutesAgo(20).toISOString() });
  session.at = undefined;
  session.hitUsageLimit();
  expect(await openRows()).toMatchObject([{ branch: 'pdf', badge: 'in-sync' }]);
  repo.bytes(['switch', '-q', 'main'], { GIT_COMMITTER_DATE: minutesAgo(-1).toISOString() });
  expect(await openRows()).toMatchObject([{ branch: 'pdf', badge: 'parked' }]);
});

test("the reset is taken from Claude Code's own field", async () => {
  world.claude(world.repo()).ask('Add CSV export').hitUsageLimit(new Date('2031-01-02T03:04:05Z'));
  expect(await openRows()).toMatchObject([{ resetsAt: '2031-01-02T03:04:05.000Z' }]);
});

test.each([
  ['Try again at 11:52 PM.', '2026-12-27T23:52'],
  ['Try again at 12:05 AM.', '2026-12-28T00:05'],
  ['Try again at Jan 2nd, 2027 1:07 PM.', '2027-01-02T13:07'],
  ['Upgrade, or try again in 1 day 2 hours 5 minutes.', '2026-12-29T00:05'],
  ['Limit hit · resets 9am (Asia/Tokyo)', '2026-12-28T00:00'],
  ['Limit hit · resets Jan 3, 3:30pm (America/New_York)', '2027-01-03T20:30'],
  ['Try again later.', null],
  ['Request rejected (429)', null],
])('said at 22:00, %j gives %s', (sentence, expected) => {
  expect(resetIn(sentence, Date.parse('2026-12-27T22:00Z'))).toBe(expected && Date.parse(`${expected}Z`));
});
