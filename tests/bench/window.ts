import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchApp } from '../../build/scenario/launch';
import { median, ms, percentile, report, reportRatio, timed } from './figures';
import { emptyWorld, repoOf } from './loads';
import { cpuMs, pssMegabytes } from './processes';

const FRAME_MS = 1000 / 60;
const BADGE_MARGIN_MS = 50;
const SETTLE_MS = 15_000;
/** V8 collects the garbage of a launch once, half a minute after it. */
const CLEANED_UP_MS = 45_000;
const IDLE_MS = 120_000;

function emptyApp() {
  const world = emptyWorld();
  world.write('empty/package.json', '{ "name": "empty", "main": "main.cjs" }');
  world.write('empty/index.html', '<button>Copy</button>');
  world.write(
    'empty/main.cjs',
    `const { app, BrowserWindow } = require('electron'); app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 820 }).loadFile('index.html'));`,
  );
  return () => start(world, 'button', world.path('empty'));
}

/** Launches an app, and times it up to the frame after `selector` is in the page. */
export async function start(world, selector = '[role=row] button', root?: string) {
  const began = Date.now();
  const app = await launchApp(world.env, [], root);
  const page = await app.firstWindow();
  const shownAt = await page.waitForFunction(
    (wanted) =>
      document.querySelector(wanted) &&
      new Promise((resolve) => requestAnimationFrame(() => resolve(Date.now()))),
    selector,
    { timeout: 120_000 },
  );
  return {
    app,
    page,
    pid: await app.evaluate(() => process.pid),
    launchMs: (await shownAt.jsonValue()) - began,
  };
}

async function allChecked(page) {
  for (;;) {
    const { value } = await page.evaluate(() => window.desk.call('desk.status'));
    if (!value.isScanning && value.unchecked === 0) return;
    await sleep(250);
  }
}

/** One run through everything, so that the next is a second run. */
async function warmUp(world) {
  const { app, page } = await start(world);
  await allChecked(page);
  // An app that quits while it still writes to the store leaves no rows for the next launch.
  await sleep(SETTLE_MS);
  await app.close();
}

export async function launch({ usual }) {
  const { world } = usual();
  const startEmpty = emptyApp();
  const compare = async (figure: string, startOurs) => {
    const times = [[], []];
    for (let run = 0; run < 10; run++) {
      for (const [index, begin] of [startEmpty, startOurs].entries()) {
        const { app, launchMs } = await begin();
        if (run > 0) times[index].push(launchMs);
        await app.close();
      }
    }
    const [empty, ours] = times.map(median);
    reportRatio(figure, ours, empty, 1.2);
  };
  await warmUp(world);
  await compare('Launch to a usable list, second run', () => start(world));
  await compare("The same, without the last run's rows", () => {
    rmSync(join(world.data, 'cache', 'last-run.ndjson'), { force: true });
    return start(world);
  });
}

export async function memory({ usual, tenfold }) {
  const settled = async ({ app, pid }) => {
    await sleep(SETTLE_MS);
    const megabytes = pssMegabytes(pid);
    await app.close();
    return megabytes;
  };
  const empty = await settled(await emptyApp()());
  for (const [label, load, most] of [
    ['Memory, PSS of all processes', usual, 1.5],
    ['The same, tenfold', tenfold, 1.8],
  ] as const) {
    await warmUp(load().world);
    const running = await start(load().world);
    await allChecked(running.page);
    reportRatio(label, await settled(running), empty, most, (value) => `${value.toFixed(0)} MB`);
  }
}

/** The share of a core that an app takes once it is left alone. `onIdle` is called as the measuring begins. */
async function idleShare(pid: number, onIdle = () => undefined) {
  await sleep(CLEANED_UP_MS);
  onIdle();
  const before = cpuMs(pid);
  await sleep(IDLE_MS);
  return ((cpuMs(pid) - before) / IDLE_MS) * 100;
}

export async function idle({ usual }) {
  const { world } = usual();
  const trace = world.write('git-trace', '');
  const gitCalls = () => readFileSync(trace, 'utf8').split('built-in: git').length - 1;
  const [empty, ours] = [await emptyApp()(), await start({ env: { ...world.env, GIT_TRACE: trace } })];
  await allChecked(ours.page);
  let callsBefore = 0;
  const [baseline, share] = await Promise.all([
    idleShare(empty.pid),
    idleShare(ours.pid, () => void (callsBefore = gitCalls())),
  ]);
  if (callsBefore === 0) throw new Error('Git is not being traced');
  const calls = gitCalls() - callsBefore;
  await Promise.all([empty.app.close(), ours.app.close()]);
  const measured = `${share.toFixed(2)}% of a core, ${calls} git processes`;
  report('Idle', measured, `${baseline.toFixed(2)}%`, '0.2%, and none', share <= 0.2 && calls === 0);
}

export async function badge() {
  for (const [label, files] of [
    ['small repo', 20],
    ['50,000 files', 50_000],
  ] as const) {
    const { world, repo } = repoOf(files);
    await sleep(1100);
    repo.git('status');
    const calls = [
      ['branch', '--show-current'],
      ['rev-parse', 'HEAD'],
      ['diff', '--binary', 'HEAD'],
      ['ls-files', '-o', '--exclude-standard', '-z'],
    ];
    const bare = median(
      Array.from({ length: 9 }, () => timed(() => calls.forEach((args) => repo.bytes(args)))),
    );
    const { app, page } = await start(world, '[data-badge=in-sync]');
    await sleep(2000);
    const file = repo.file('p0/f0/0.txt');
    const contents = ['edited\n', readFileSync(file)];
    const times = [];
    for (let run = 0; run < 40; run++) {
      await page.evaluate(
        (badge) => {
          window.changed = new Promise((resolve) => {
            const observer = new MutationObserver(
              () =>
                document.querySelector(`[data-badge=${badge}]`) &&
                requestAnimationFrame(() => resolve(Date.now(), observer.disconnect())),
            );
            observer.observe(document.body, { subtree: true, attributes: true });
          });
        },
        run % 2 ? 'in-sync' : 'drifted',
      );
      const savedAt = Date.now();
      writeFileSync(file, contents[run % 2]);
      times.push((await page.evaluate(() => window.changed)) - savedAt);
      await sleep(500);
    }
    await app.close();
    const p95 = percentile(times, 0.95);
    report(
      `File saved to badge changed, p95, ${label}`,
      ms(p95),
      ms(bare),
      `git alone + ${BADGE_MARGIN_MS} ms`,
      p95 <= bare + BADGE_MARGIN_MS,
    );
  }
}

export async function search({ tenfold }) {
  const { app, page } = await start(tenfold().world);
  await allChecked(page);
  await sleep(3000);
  await page.getByRole('searchbox').click();
  await sleep(500);
  // From the key's own timestamp to the end of the frame that draws its results.
  await page.evaluate(() => {
    const pane = document.querySelector('.list-pane')!;
    addEventListener(
      'keydown',
      ({ timeStamp }) => {
        window.painted = new Promise((resolve) => {
          const observer = new MutationObserver(() =>
            requestAnimationFrame(() =>
              setTimeout(() => resolve(performance.now() - timeStamp, observer.disconnect())),
            ),
          );
          observer.observe(pane, { attributeFilter: ['data-query'] });
        });
      },
      true,
    );
  });
  const times = [];
  for (const word of ['webhooks', 'newline', 'repo421', 'migrate', 'zzzz', 'fixtures']) {
    for (const key of [...word, ...Array(word.length).fill('Backspace')]) {
      await page.keyboard.press(key);
      times.push(await page.evaluate(() => window.painted));
      await sleep(120);
    }
  }
  await app.close();
  const p95 = percentile(times, 0.95);
  report(
    'Keystroke in search to paint, p95, tenfold',
    `${ms(p95)}, ${(p95 / FRAME_MS).toFixed(1)} frames`,
    '',
    '3 frames at most',
    p95 <= 3 * FRAME_MS,
  );
}

export async function stall({ tenfold }) {
  const { world } = tenfold();
  for (const folder of ['cache', 'checkpoints.db'])
    rmSync(join(world.data, folder), { recursive: true, force: true });
  const { app, page } = await start(world, 'nav');
  await app.evaluate(() => {
    let last = performance.now();
    globalThis.longestGap = 0;
    setInterval(() => {
      globalThis.longestGap = Math.max(globalThis.longestGap, performance.now() - last);
      last = performance.now();
    }, 1);
  });
  await allChecked(page);
  await page.evaluate(() => window.desk.call('desk.refresh'));
  const longest = await app.evaluate(() => globalThis.longestGap);
  await app.close();
  report(
    'Longest main-process stall, first scan and a refresh, tenfold',
    ms(longest),
    '',
    '16 ms at most',
    longest <= 16,
  );
}
