import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const NOTE = '# Tide tables\n\n## Next steps\n\n- Sand it\n';

describe('an undated file', () => {
  const COMMITTED = new Date('2026-02-01T10:00:00Z');
  function cloned(files) {
    const origin = world.repo('origin');
    origin.commit('Pause', files, COMMITTED);
    origin.commit('Later', { 'later.txt': '' });
    origin.git('clone', '-q', '.', world.path('home/code/shop'));
  }

  test.each([
    ['HANDOFF.md', NOTE],
    ['.planning/HANDOFF.json', '{ "next_action": "Sand it" }'],
    ['go.handoff', sample('handoff-file.txt')],
  ])('%s is as old as its commit, from the cache too', async (name, text) => {
    cloned({ [name]: text });
    for (const run of ['first', 'second'])
      expect((await cli.list())[0].writtenAt, run).toBe(COMMITTED.toISOString());
  });

  test('is as old as its edit, once it is edited', async () => {
    cloned({ 'HANDOFF.md': NOTE });
    const { row } = await liveDesk();
    await expect.poll(() => row('Tide tables')?.time).toBe(COMMITTED.toISOString());
    const before = new Date(Date.now() - 1000).toISOString();
    world.write('home/code/shop/HANDOFF.md', `${NOTE}- Paint it\n`);
    await expect.poll(() => row('Tide tables').time > before).toBe(true);
  });
});
