import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { event } from '../../helpers/snapshots';
import { noteText } from '../../helpers/tasks';
import { isPosix } from '../../helpers/world';

const TEXT = noteText('Buoy lights', 'Wire the lamp', '\n## Suggested skills\n- tdd\n');
const stop = (repo, session) =>
  event('Stop', repo, { transcript_path: session.path, session_id: session.id });

test.each([
  ['handoff-Xk3p9Q.md', 'claude'],
  ['handoff-XXXXXX.md.a1B2c3D4', 'claude'],
  ['buoy.md', 'codex'],
])('%s is tied to the repo of the %s session that wrote it, and outlasts a reboot', async (name, agent) => {
  const [repo, other] = [world.repo(), world.repo('other')];
  const file = world.write(join(world.temp, name), TEXT);
  const session = world[agent](repo).ask('Write a handoff').edit(file).reply('Written');
  world.claude(other).ask(`What is ${file}?`);
  const [row] = await cli.list();
  expect(row).toMatchObject({ format: 'temp-note', path: file, repo: { path: repo.path }, parked: null });
  for (const path of [file, session.path]) rmSync(path);
  const [kept] = await cli.list();
  expect(kept).toMatchObject({
    task: row.task,
    state: 'pending',
    repo: { path: repo.path },
    parked: { reason: expect.stringContaining('temp folder') },
  });
  expect(readFileSync(kept.path, 'utf8')).toBe(TEXT);
});

test('one that a shell wrote is tied by the reply that names it', async () => {
  const repo = world.repo();
  const file = world.write(join(world.temp, 'handoff.md'), TEXT);
  world.claude(repo).ask('Write a handoff').reply(`It is in \`${file}\`.`);
  expect(await cli.list()).toMatchObject([{ repo: { path: repo.path } }]);
});

test.runIf(isPosix).each([true, false])(
  "one in a session's scratchpad is found (by the hook: %s)",
  async (isHooked) => {
    const repo = world.repo();
    const session = world.claude(repo).ask('Write a handoff').reply('Written');
    const [folder] = session.path.split('/').slice(-2);
    const file = world.write(
      join(world.temp, `claude-${process.getuid()}`, folder, session.id, 'scratchpad/handoff.md'),
      TEXT,
    );
    if (isHooked) await stop(repo, session).then(() => rmSync(file));
    expect(await cli.list()).toMatchObject([{ title: 'Buoy lights', repo: { path: repo.path } }]);
  },
);

test("the hook keeps each session's own, though they share a name and are gone before anyone looks", async () => {
  const file = join(world.temp, 'handoff.md');
  const bystander = world.repo('bystander');
  for (const name of ['bell', 'lamp']) {
    const repo = world.repo(name);
    world.write(file, noteText(`The ${name}`));
    await stop(bystander, world.claude(bystander).ask('Other work').reply('Done'));
    await stop(repo, world.claude(repo).ask('Write a handoff').edit(file).reply('Written'));
  }
  rmSync(file);
  const places = async () => (await cli.list()).map(({ title, repo }) => `${title} in ${repo.name}`).sort();
  expect([await places(), await places()]).toEqual(Array(2).fill(['The bell in bell', 'The lamp in lamp']));
});

test('one that no session wrote asks for its repo, and other files there are left alone', async () => {
  world.write(join(world.temp, 'handoff.md'), TEXT);
  world.write(join(world.temp, 'pr-body.md'), '# Add the lamp\n\n## Next steps\n- Review\n');
  world.write(join(world.temp, 'handoff-empty.md.gz'), TEXT);
  if (isPosix) symlinkSync(world.write('elsewhere.md', TEXT), join(world.temp, 'handoff-link.md'));
  expect(await cli.list()).toMatchObject([{ repo: null, drift: { fix: expect.stringContaining('Locate') } }]);
});

test('the window shows one as it is written', async () => {
  const repo = world.repo();
  const file = join(world.temp, 'handoff-a.md');
  world.claude(repo).ask('Write a handoff').edit(file);
  const { rows } = await liveDesk();
  world.write(file, TEXT);
  await expect.poll(rows).toMatchObject([{ repo: { path: repo.path }, badge: 'in-sync' }]);
  rmSync(file);
  await expect.poll(rows).toMatchObject([{ badge: 'parked', fact: 'Temp folder cleared' }]);
});
