import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { event, rescued, turn } from '../../helpers/snapshots';
import { wipeTree } from '../../helpers/work';

// Random turns that carry work on or wipe it, against an oracle that knows which each was.
// WALK_STEPS and WALK_SEED make a longer or another run.

const STEPS = Number(process.env.WALK_STEPS ?? 40);
const SEED = Number(process.env.WALK_SEED ?? 1);
const STEPS_A_WALK = 20;
/** Past the 20 lines under which a removal may be only history. */
const ALARMING_LINES = 25;
const WORDS = 'lamp bell buoy rope tide kelp mast deck port helm keel sail'.split(' ');

function player(repo, random) {
  let serial = 0;
  const pick = (items) => items[random(items.length)];
  const listed = (...args) =>
    repo
      .git(...args)
      .split('\n')
      .filter(Boolean);
  const read = (name) => readFileSync(repo.file(name), 'utf8');
  const changed = () => [
    ...listed('diff', '--name-only', '--no-renames', '--diff-filter=d', 'HEAD'),
    ...listed('ls-files', '-o'),
  ];
  const all = () => listed('ls-files', '-co').filter((name) => existsSync(repo.file(name)));
  const fresh = (count) =>
    Array.from(
      { length: count },
      () => `set(id${++serial}, '${pick(WORDS)}', ${pick(WORDS)}${serial})\n`,
    ).join('');
  const onWork = (change) => () => {
    const name = pick(changed());
    if (name) change(name, read(name));
  };
  const format = (text) =>
    text.includes('"')
      ? text.replaceAll('"', "'").replaceAll(',\n  ', ', ').replaceAll(';', '')
      : text.replaceAll("'", '"').replaceAll(', ', ',\n  ').replaceAll(')', ');');
  const append = () => {
    const name = pick(all().filter((each) => each !== 'scratch.js'));
    repo.write({ [name]: read(name) + fresh(5 + random(30)) });
  };
  const commit = () => changed().length > 0 && repo.commit('Work');

  const carryOn = {
    append,
    appendAgain: append,
    create: () => repo.write({ [`f${++serial}.js`]: fresh(5 + random(40)) }),
    format: onWork((name, text) => repo.write({ [name]: format(text) })),
    reword: onWork((name, text) =>
      repo.write({ [name]: text.replace(/(set|put)\(/g, (_, verb) => (verb === 'set' ? 'put(' : 'set(')) }),
    ),
    rename: onWork((name) => renameSync(repo.file(name), repo.file(`r${++serial}.js`))),
    renameAndFormat: onWork((name, text) => [
      repo.remove(name),
      repo.write({ [`r${++serial}.js`]: format(text) }),
    ]),
    formatAndCommit: () => [
      changed().forEach((name) => repo.write({ [name]: format(read(name)) })),
      commit(),
    ],
    scratch: () => repo.write({ 'scratch.js': fresh(1 + random(3)) }),
    tidy: () => [
      rmSync(repo.file('scratch.js'), { force: true }),
      repo.write({ [`f${++serial}.js`]: fresh(30) }),
    ],
    stage: () => repo.git('add', '-A'),
    commit,
    stashAndPop: () => changed().length > 0 && [repo.git('stash', '-u'), repo.git('stash', 'pop')],
    branch: () => repo.git('switch', '-c', `b${++serial}`),
    nothing: () => {},
  };
  /** Each is a list of turns. */
  const wipes = {
    wipe: [() => wipeTree(repo)],
    wipeInTwo: [() => repo.git('reset', '--hard'), () => repo.git('clean', '-fd')],
    wipeAndGoOn: [() => [wipeTree(repo), repo.write({ [`f${++serial}.js`]: fresh(3) })]],
    dropStash: [() => repo.git('stash', '-u'), () => repo.git('stash', 'clear')],
  };
  const newLines = () => {
    const committed = new Set(repo.git('log', '-p', '--all').match(/id\d+/g));
    return changed()
      .filter((name) => name !== 'scratch.js')
      .flatMap((name) => read(name).match(/id\d+/g) ?? [])
      .filter((id) => !committed.has(id)).length;
  };
  return {
    fresh,
    pick,
    carryOn,
    wipes,
    newLines,
    work: () => new Map(changed().map((name) => [name, read(name)])),
  };
}

test(
  `${STEPS} random turns: no false alarm, no missed wipe, and every rescue exact`,
  { timeout: 120_000 + STEPS * 3000 },
  async () => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: STEPS * 200 });
    const random = (below) => numbers.pop() % below;
    const counts = { calm: 0, wipes: 0 };

    for (let walk = 0; walk < STEPS / STEPS_A_WALK; walk++) {
      const repo = world.repo(`walk${walk}`, null);
      const { fresh, pick, carryOn, wipes, newLines, work } = player(repo, random);
      repo.commit('Start', { 'a.js': fresh(8), 'b.js': fresh(20) });
      const lost = async () =>
        (await ask('report.rows', { folder: repo.path, includesClosed: true })).items.filter(
          ({ isLost }) => isLost,
        );
      const handoffAt = walk % 2 ? random(STEPS_A_WALK / 2) : -1;
      const story = [];

      for (let step = 0; step < STEPS_A_WALK; step++) {
        if (step === handoffAt) story.push('handoff', await turn(repo, () => world.handoff(repo)));
        const isWipe = newLines() >= ALARMING_LINES && random(4) === 0;
        const name = pick(Object.keys(isWipe ? wipes : carryOn));
        // The user works between turns too, which only the next event sees.
        const isByHand = random(4) === 0;
        story.push(isByHand ? `(${name})` : name);
        const where = `walk ${walk}: ${story.join(' ')}`;
        if (!isWipe) {
          if (isByHand) carryOn[name]();
          else await turn(repo, carryOn[name]);
          if (random(2)) expect(await lost(), where).toEqual([]);
          counts.calm++;
          continue;
        }

        await event('Stop', repo);
        expect(await lost(), where).toEqual([]);
        const before = work();
        for (const part of wipes[name])
          await (isByHand ? [part(), event('UserPromptSubmit', repo)][1] : turn(repo, part));
        const rows = await lost();
        expect(rows, where).toHaveLength(1);
        await ask('handoff.rescueTo', { target: rows[0].id, as: 'files', path: world.path('out') });
        expect(
          new Map(readdirSync(world.path('out')).map((file) => [file, `${rescued(file)}`])),
          where,
        ).toEqual(before);
        rmSync(world.path('out'), { recursive: true });
        expect(await lost(), where).toEqual([]);
        counts.wipes++;
      }
      expect(await lost(), `walk ${walk}: ${story.join(' ')}`).toEqual([]);
      for (const folder of [repo.path, world.mstack]) rmSync(folder, { recursive: true, force: true });
    }
    if (STEPS > 1000) console.log(counts);
    expect(counts.wipes).toBeGreaterThan(1);
  },
);
