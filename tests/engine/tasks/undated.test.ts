import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { cli } from '../../helpers/cli';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const NOTE = '# Tide tables\n\n## Next steps\n\n- Sand it\n';

describe('an undated file', () => {
  const COMMITTED = new Date('2026-02-01T10:00:00Z');
  const path = () => world.path('home/code/shop');
  afterEach(() => void vi.useRealTimers());

  function cloned(files, ...options) {
    const origin = world.repo('origin');
    origin.commit('Pause', files, COMMITTED);
    origin.commit('Later', { 'later.txt': '' });
    origin.git('clone', '-q', ...options, pathToFileURL(origin.path).href, path());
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

  describe.each(['--unshallow', '--deepen=1'])('after fetch %s', (option) => {
    const deepen = () => new Repo(path(), world.env).git('fetch', '-q', option);

    test('is dated again, though it was cached', async () => {
      cloned({ 'HANDOFF.md': NOTE }, '--depth=1');
      // A fresh file is never cached.
      vi.setSystemTime(Date.now() + 5000);
      expect((await cli.list())[0].writtenAt).not.toBe(COMMITTED.toISOString());
      deepen();
      expect((await cli.list())[0].writtenAt).toBe(COMMITTED.toISOString());
    });

    test('is dated again in an open window', async () => {
      cloned({ 'HANDOFF.md': NOTE }, '--depth=1');
      const { row, badge } = await liveDesk();
      await expect.poll(() => badge('Tide tables') ?? 'checking').not.toBe('checking');
      expect(row('Tide tables').time).not.toBe(COMMITTED.toISOString());
      deepen();
      await expect.poll(() => row('Tide tables').time).toBe(COMMITTED.toISOString());
    });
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
