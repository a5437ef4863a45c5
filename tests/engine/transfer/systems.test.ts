import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { report } from '../../helpers/desk';
import { wouldCommit } from '../../helpers/disks';
import { cloneIn, filesOf } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { carry, exportTask, importTask, restore, rewrite, secondMachine } from '../../helpers/transfer';
import { wipeTree } from '../../helpers/work';
import { isPosix } from '../../helpers/world';

const IN_SYNC = /: In sync\.$/;
const BINARY = Buffer.of(0x89, 0, 13, 10, 10);
const SYSTEMS = {
  Linux: [],
  Windows: [
    'core.autocrlf=true',
    'core.safecrlf=true',
    'core.eol=crlf',
    'core.fileMode=false',
    'core.symlinks=false',
  ],
  'autocrlf=input': ['core.autocrlf=input'],
};

function cloneOn(system: string, machine, origin, name = 'shop') {
  const repo = cloneIn(machine, origin, name, '--no-checkout');
  for (const setting of SYSTEMS[system]) repo.git('config', ...setting.split('='));
  repo.git('reset', '-q', '--hard');
  return repo;
}

function mixedOrigin() {
  const texts = ['plain.txt', 'run.sh', 'tool', 'was-run', 'x.auto', 'x.text', 'x.bat', 'x.lf', 'x.raw'];
  const origin = world.repo('origin', null).write({
    ...Object.fromEntries(texts.map((name) => [name, 'one\n'])),
    'dos.txt': 'one\r\n',
    '.gitattributes': '*.auto text=auto\n*.text text\n*.bat eol=crlf\n*.lf text eol=lf\n*.raw -text\n',
  });
  for (const name of ['run.sh', 'was-run']) chmodSync(origin.file(name), 0o755);
  symlinkSync('plain.txt', origin.file('link'));
  origin.commit('Start');
  return origin;
}

/** Each file gains a line with the ending that it has, as in an editor. */
function workOn(system: string, repo) {
  for (const name of ['plain.txt', 'dos.txt', 'run.sh', 'x.auto', 'x.text', 'x.bat', 'x.lf', 'x.raw']) {
    const text = readFileSync(repo.file(name), 'utf8');
    repo.write({ [name]: text + text.replace('one', 'two') });
  }
  const end = system === 'Windows' ? '\r\n' : '\n';
  repo.write({ 'new.txt': `new${end}`, 'new.sh': `sh${end}`, 'new.png': BINARY, 'new.raw': 'raw\r\n' });
  repo.write({ 'mail/.gitattributes': `*.eml -text${end}`, 'mail/a.eml': 'a\r\n', 'mail/b.eml': 'b\n' });
  if (system === 'Windows') {
    repo.write({ link: 'x.auto' });
    for (const name of repo.git('ls-files', '-co').split('\n')) chmodSync(repo.file(name), 0o666);
    repo.git('update-index', '--add', '--chmod=+x', 'new.sh', 'tool');
    repo.git('update-index', '--chmod=-x', 'was-run');
  } else {
    repo.remove('link');
    for (const name of ['link', 'new-link']) symlinkSync('x.auto', repo.file(name));
    for (const name of ['new.sh', 'tool']) chmodSync(repo.file(name), 0o755);
    chmodSync(repo.file('was-run'), 0o644);
  }
  return repo;
}

const withoutModes = (files) => JSON.stringify(files, null, 1).replace(/"100\d{3} /g, '"');

describe.runIf(isPosix)('a task', () => {
  test.each([
    ['Windows', 'Linux'],
    ['Linux', 'Windows'],
    ['Windows', 'autocrlf=input'],
    ['Windows', 'Windows'],
  ])('from %s to %s arrives as a commit would have', async (from, to) => {
    const origin = mixedOrigin();
    const repo = workOn(from, cloneOn(from, world, origin));
    const { path } = await exportTask(world.handoff(repo));
    const machine = secondMachine();
    const clone = cloneOn(to, machine, origin);
    const { back, message } = await importTask(path, { repo: clone.path });
    expect(message).toMatch(IN_SYNC);

    repo.commit('All');
    const byGit = cloneOn(to, machine, repo, 'by-git');
    expect(wouldCommit(back).trim()).toBe(byGit.git('ls-files', '--stage'));
    const shown = to === 'Windows' ? withoutModes : (files) => files;
    expect(shown(filesOf(back.path))).toEqual(shown(filesOf(byGit.path)));
  });

  test('is restored byte for byte under the settings of Windows, with the modes that only its index has', async () => {
    const repo = workOn('Windows', cloneOn('Windows', world, mixedOrigin())).write({ 'agent.txt': 'lf\n' });
    repo.git('-c', 'core.safecrlf=false', 'add', 'agent.txt');
    const file = world.handoff(repo);
    const { back, message } = await restore(file);
    expect(message).toMatch(IN_SYNC);
    expect(back.fingerprint()).toBe(repo.fingerprint());
    expect(withoutModes(filesOf(back.path))).toBe(withoutModes(filesOf(repo.path)));
  });

  test('whose mode only the index has is followed into a commit, and missed when it goes', async () => {
    const repo = cloneOn('Windows', world, mixedOrigin());
    repo.git('update-index', '--chmod=+x', 'tool');
    const file = world.handoff(repo);
    await report(file);
    repo.git('commit', '-qm', 'Make it run');
    expect((await report(file)).work.fate).toBe('committed');

    repo.git('update-index', '--chmod=+x', 'plain.txt');
    const second = world.handoff(repo, { title: 'Second' });
    await report(second);
    wipeTree(repo);
    expect((await report(second)).work.fate).toBe('lost');
  });

  test('that an earlier release exported on Windows keeps the modes of its commit', async () => {
    const origin = mixedOrigin();
    const { path } = await carry(world.handoff(workOn('Windows', cloneOn('Windows', world, origin))), origin);
    await rewrite(path, (manifest) => {
      delete manifest.sender;
      for (const file of manifest.work.files) Object.assign(file, { gitMode: undefined, ending: undefined });
    });
    const { back } = await importTask(path);
    expect(statSync(back.file('run.sh')).mode & 0o777).toBe(0o755);
  });
});
