import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { delimiter } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { cacheText } from '../../helpers/cache';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';
import { isPosix, TEST_REF_FORMAT, sample } from '../../helpers/world';

/** Runs a command, and names the repos under ~/code in which it started git. */
function reposAsked(...args: string[]) {
  const calls = world.path('calls');
  const git = execFileSync('which', ['git'], { encoding: 'utf8' }).trim();
  world.script('spy/git', `echo "$PWD" >> '${calls}'; exec '${git}' "$@"`);
  rmSync(calls, { force: true });
  const { code, err } = world.run(args, { env: { PATH: world.path('spy') + delimiter + world.env.PATH } });
  expect({ code, err }).toEqual({ code: 0, err: '' });
  return [...new Set(readFileSync(calls, 'utf8').match(/(?<=\/code\/)[\w-]+/g))].sort();
}

describe.runIf(isPosix)('among other repos', () => {
  let own, file;

  beforeEach(() => {
    for (const name of ['other', 'large']) world.handoff(world.codeRepo(name), { title: name });
    // Too many folders to walk, so git is asked for this repo's handoffs.
    for (let index = 0; index < 70; index++) mkdirSync(world.path('home/code/large', `d${index}`));
    // Its clone is looked for among the remotes of every repo.
    world.write('home/code/other/x.handoff', sample('handoff-file.txt'));
    own = world.codeRepo('own').write({ 'a.txt': 'edited\n' });
    file = world.handoff(own);
    // Only git can read what identifies a reftable clone, so each is asked once, when it is first seen.
    if (TEST_REF_FORMAT) world.cli('list');
  });

  test('the whole list runs git in all of them', () => {
    expect(reposAsked('list')).toEqual(['large', 'other', 'own']);
  });

  test.each(['check', 'prompt', 'diff'])('%s FILE runs git in its own repo alone', (command) => {
    expect(reposAsked(command, file)).toEqual(['own']);
  });

  test('check ID runs git in its own repo alone', async () => {
    expect(reposAsked('check', (await cli.check(file)).id)).toEqual(['own']);
  });

  test.each([['list', '--repo'], ['prompt']])('%s DIR runs git in that repo alone', (...command) => {
    expect(reposAsked(...command, own.path)).toEqual(['own']);
  });
});

test('a file that is checked alone still knows what superseded it', async () => {
  const repo = world.codeRepo();
  const older = world.handoff(repo, { written: new Date(2026, 0, 1) });
  const newer = world.handoff(repo);
  expect(await cli.check(older)).toMatchObject({
    state: 'superseded',
    supersededBy: (await cli.check(newer)).id,
  });
});

test("a repo's list has the handoffs for it that lie in another repo", async () => {
  const api = world.codeRepo('api');
  api.git('remote', 'add', 'origin', 'https://example.com/acme/api.git');
  world.codeRepo('notes').write({ 'x.handoff': sample('handoff-file.txt').replace('81d0e44', api.head()) });
  expect(await cli.titles('--repo', api.path)).toEqual(['Finish the retry queue']);
});

test('a check of one file leaves the rest in the cache', async () => {
  const { file } = world.dirty('one');
  world.dirty('two', { title: 'Another task' });
  await cli.list();
  await cli.check(file);
  expect(cacheText()).toContain('Another task');
});
