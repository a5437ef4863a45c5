import { expect, test } from 'vitest';
import { Desk } from '../../../electron/engine/desk/desk';
import { world } from '../../helpers/setup';

const textOf = (word: string) => Array.from({ length: 10 }, (_, line) => `${word} ${line}\n`).join('');

const STEPS = {
  nothing: () => {},
  'edit a': (repo) => repo.write({ a: `${textOf('a')}more\n` }),
  'edit b': (repo) => repo.write({ b: `${textOf('b')}more\n` }),
  'restore a': (repo) => repo.write({ a: textOf('a') }),
  'delete a': (repo) => repo.remove('a'),
  'copy a': (repo) => repo.write({ copy: textOf('a') }),
  'move b': (repo) => repo.write({ moved: textOf('b') }).remove('b'),
};

test.each(Object.keys(STEPS))(
  'after a commit to %s, each further step reads as git has it',
  async (first) => {
    const repo = world.repo('shop', { a: textOf('a'), b: textOf('b') });
    const base = repo.head();
    STEPS[first](repo);
    repo.commit('Go on');
    for (const [name, step] of Object.entries(STEPS)) {
      step(repo);
      repo.git('add', '-A');
      const reader = await new Desk().checker.reader(repo.path);
      await reader.fingerprint();
      const ours = (await reader.changedSince(base)).map(({ status, from, path }) =>
        [status[0].toUpperCase(), from ?? [], path].flat().join('\t'),
      );
      const gits = repo.git('diff', '-M', '--name-status', base).replace(/^R\d+/gm, 'R').split('\n');
      expect(ours.sort(), name).toEqual(gits.filter(Boolean).sort());
      repo.git('reset', '-q', '--hard');
    }
  },
);
