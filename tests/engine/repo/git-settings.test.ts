// No setting in a user's git config changes a verdict or a fate. The settings go in together, in as few sets as their
// values allow. With SWEEP=each, every one is tried alone.
import { appendFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';
import { BASE, lines, rules, wipeTree, WORK } from '../../helpers/work';
import { isPosix } from '../../helpers/world';

/** By key, the values to try. A value that starts with ~ names one of `FILES`. */
const SETTINGS = {
  'branch.sort': ['-committerdate'],
  'color.ui': ['always'],
  'color.diff': ['always'],
  'color.grep': ['always'],
  'color.status': ['always'],
  'color.branch': ['always'],
  'column.ui': ['always'],
  'core.abbrev': ['4', 'no'],
  'core.attributesFile': ['~/binary', '~/driven'],
  'core.autocrlf': ['input', 'true'],
  'core.bigFileThreshold': ['1'],
  'core.checkStat': ['minimal'],
  'core.commentChar': [';'],
  'core.hooksPath': ['~/hooks'],
  'core.logAllRefUpdates': ['always'],
  'core.pager': ['~/fail'],
  'core.quotePath': ['false'],
  // Together with feature.manyFiles, git itself loses the index.
  'core.splitIndex': ['true', 'false'],
  'core.untrackedCache': ['true'],
  'core.warnAmbiguousRefs': ['false'],
  'core.whitespace': ['cr-at-eol,tab-in-indent'],
  'diff.algorithm': ['histogram', 'patience'],
  'diff.astextplain.textconv': ['astextplain'],
  'diff.autoRefreshIndex': ['false'],
  'diff.colorMoved': ['zebra'],
  'diff.context': ['0', '12'],
  'diff.dstPrefix': ['new/'],
  'diff.driven.binary': ['false', 'true'],
  'diff.driven.xfuncname': ['^tide'],
  'diff.external': ['', '~/show'],
  'diff.ignoreSubmodules': ['all', 'dirty'],
  'diff.indentHeuristic': ['false'],
  'diff.interHunkContext': ['40'],
  'diff.mnemonicPrefix': ['true', 'false'],
  'diff.noprefix': ['false', 'true'],
  'diff.orderFile': ['~/order'],
  'diff.relative': ['true'],
  'diff.renameLimit': ['1'],
  'diff.renames': ['copies', 'false'],
  'diff.submodule': ['log', 'diff'],
  'diff.suppressBlankEmpty': ['true'],
  'fastimport.unpackLimit': ['1'],
  'feature.manyFiles': ['false', 'true'],
  'format.pretty': ['oneline'],
  'grep.column': ['true'],
  'grep.fullName': ['true'],
  'grep.lineNumber': ['true'],
  'grep.patternType': ['perl'],
  'i18n.commitEncoding': ['ISO-8859-1'],
  'i18n.logOutputEncoding': ['UTF-16', 'ISO-8859-1'],
  'index.version': ['4'],
  'init.defaultBranch': ['trunk'],
  'log.abbrevCommit': ['true'],
  'log.date': ['relative'],
  'log.decorate': ['full'],
  'log.diffMerges': ['dense-combined'],
  'log.follow': ['true'],
  'log.showRoot': ['false'],
  'log.showSignature': ['true'],
  'notes.displayRef': ['refs/notes/*'],
  'pager.log': ['true'],
  'safe.bareRepository': ['explicit'],
  'stash.showPatch': ['true'],
  'status.branch': ['true'],
  'status.renames': ['copies'],
  'status.short': ['true'],
  'status.showStash': ['true'],
  'status.showUntrackedFiles': ['no'],
  'status.submoduleSummary': ['true'],
  'submodule.recurse': ['true'],
};

const FILES = { binary: '* -diff\n', driven: '* diff=driven\n', order: 'z*\n*.js\n' };

function configure(settings: string[][]) {
  for (const [name, text] of Object.entries(FILES)) world.write(join(world.home, name), text);
  world.script(join(world.home, 'fail'), 'exit 1');
  world.script(join(world.home, 'show'), 'echo "$1"; cat "$5"');
  for (const [key, value] of settings) {
    const [section, ...names] = key.split('.');
    const heading = names.length > 1 ? `${section} "${names[0]}"` : section;
    const line = `[${heading}]\n${names.at(-1)} = "${value.replace(/^~/, world.home)}"\n`;
    if (value) appendFileSync(join(world.home, '.gitconfig'), line);
  }
}

const START = {
  'tides.txt': BASE,
  'zone.js': rules('zone'),
  'old é.js': rules('old'),
  'pier.js': rules('pier'),
};
const EDITS = {
  'tides.txt': `${BASE}\n${WORK}`,
  'zone.js': rules('zone', 60),
  'new é/lamp.js': rules('lamp'),
};

const edited = (name) => world.repo(name, START).write(EDITS);

function onBranch(name) {
  const repo = world.repo(name, START);
  repo.git('switch', '-qc', 'lamp');
  repo.commit('Light the lamp é', EDITS);
  return repo;
}

function withLibrary(name) {
  const repo = world.repo(name, START);
  const library = world.repo(`${name}-library`, { 'a.txt': BASE }).path;
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'lib');
  repo.commit('Add the library');
  return repo;
}

/** Git's own rebase fails in UTF-16. */
const PLAIN_LOG = ['-c', 'i18n.logOutputEncoding=UTF-8'];

const onMain = (repo, ...args) => {
  repo.git('switch', '-q', 'main');
  repo.commit('Meanwhile', { 'other.txt': 'other\n' });
  repo.git(...args);
};

/** How a task is left, what happens to it, and what is then said. */
const STORIES = {
  untouched: [edited, (repo) => utimesSync(repo.file('pier.js'), 1e9, 1e9), 'in-sync in-tree'],
  staged: [edited, (repo) => repo.git('add', '-A'), 'in-sync in-tree'],
  continued: [edited, (repo) => repo.write({ 'tides.txt': `${BASE}\n${WORK}more\n` }), 'drifted edited'],
  committed: [edited, (repo) => repo.commit('Finish é'), 'drifted committed'],
  moved: [
    edited,
    (repo) => {
      repo.git('mv', 'zone.js', 'area.js');
      repo.git('mv', 'tides.txt', 'sea.txt');
      repo.write({ 'area.js': rules('zone', 62), 'sea.txt': `${BASE}\n${WORK}more\n` }).commit('Finish');
    },
    'drifted committed',
  ],
  folded: [
    edited,
    (repo) => {
      repo.write({ 'pier.js': rules('pier') + rules('lamp') }).remove('new é');
      repo.commit('Finish');
      repo.commit('Go on', { 'pier.js': rules('pier') + rules('lamp', 45) });
    },
    'drifted committed',
  ],
  stashed: [edited, (repo) => repo.git('stash', '-qu', '-m', 'é'), 'drifted stashed'],
  wiped: [edited, wipeTree, 'drifted lost'],
  halved: [edited, (repo) => repo.git('checkout', '-q', '--', 'tides.txt'), 'drifted lost'],
  squashed: [
    onBranch,
    (repo) => [onMain(repo, ...PLAIN_LOG, 'merge', '-q', '--squash', 'lamp'), repo.commit('Squash')],
    'needs-decision none merged',
  ],
  rebased: [
    onBranch,
    (repo) => onMain(repo, ...PLAIN_LOG, 'rebase', '-q', 'main', 'lamp'),
    'needs-decision none',
  ],
  'library edited': [withLibrary, (repo) => repo.write({ 'lib/a.txt': lines('buoy', 5) }), 'drifted none'],
  'library updated': [
    withLibrary,
    (repo) => {
      repo.git('-C', 'lib', 'commit', '-q', '--allow-empty', '-m', 'More');
      repo.git('update-index', '--cacheinfo', `160000,${repo.git('-C', 'lib', 'rev-parse', 'HEAD')},lib`);
      repo.git('commit', '-q', '--allow-empty', '-m', 'Update');
    },
    'drifted none',
  ],
  'library moved': [
    withLibrary,
    (repo) => repo.git('-C', 'lib', 'commit', '-q', '--allow-empty', '-m', 'More'),
    'drifted none',
  ],
};

async function outcomes(whenLeft: () => void) {
  const stories = Object.entries(STORIES).map(([name, [start, happen]]) => {
    const repo = start(name);
    return { name, repo, happen, file: world.handoff(repo) };
  });
  for (const { file } of stories) await cli.check(file);
  whenLeft();
  const said = {};
  for (const { name, repo, happen, file } of stories) {
    happen(repo);
    const { drift, changes, merged } = await cli.check(file);
    said[name] = [drift.verdict, changes?.work?.fate ?? 'none', merged ? 'merged' : []].flat().join(' ');
  }
  return said;
}

const EXPECTED = Object.fromEntries(Object.entries(STORIES).map(([name, [, , said]]) => [name, said]));

const entries = Object.entries(SETTINGS);
const SETS =
  process.env.SWEEP === 'each'
    ? [
        ['no setting', []],
        ...entries.flatMap(([key, values]) => values.map((value) => [`${key}=${value}`, [[key, value]]])),
      ]
    : [0, -1].map((index) => [
        index ? 'the last values' : 'the first values',
        entries.map(([key, values]) => [key, values.at(index)]),
      ]);

describe.runIf(isPosix).each(SETS)('%s', (_, settings) => {
  test('from the start', async () => {
    configure(settings);
    expect(await outcomes(() => undefined)).toEqual(EXPECTED);
  });

  test('set after the handoff was written', async () =>
    expect(await outcomes(() => configure(settings))).toEqual(EXPECTED));
});
