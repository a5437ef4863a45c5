import { ms, report } from './figures';
import { emptyWorld } from './loads';
import { start } from './window';

const fill = (piece: string, bytes: number) => piece.repeat(bytes / piece.length);
const ROW = '| one | two | three |\n';
const DOCUMENTS = {
  brackets: fill('a]\n', 99_000),
  table: `${ROW}|---|---|---|\n${fill(ROW, 99_000)}`,
  prose: fill(
    'A sentence with **one** bold word and `some code`, as handoffs have them. '.repeat(6) + '\n\n',
    99_000,
  ),
  emphasis: fill('*a **b ', 99_000),
  links: fill('[a](', 99_000),
  nesting: fill(`${'> - '.repeat(25)}a\n`, 99_000),
  short: fill('*a **b ', 2900),
  lines: fill('a\n', 2_000_000),
  wide: fill(`${'word '.repeat(600)}\n`, 2_000_000),
  questions: `## Open questions\n${Array.from({ length: 1500 }, (_, index) => `- ${index} ${'`a` b '.repeat(160)}\n`).join('')}`,
};

/** From a click to the frame after the one in which `selector` is shown. */
const timeClick = (target, selector: string) =>
  target.evaluate(async (element, wanted) => {
    const began = performance.now();
    element.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
    element.click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(wanted) || document.querySelector('.pending'));
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
  }, selector);

/** Only the rows near the visible ones are in the page. */
async function scrollTo(page, title: string) {
  const row = page.getByRole('row').filter({ hasText: title });
  for (const distance of [-2000, 2000]) {
    if ((await row.count()) > 0) break;
    await page.getByRole('grid').hover();
    await page.mouse.wheel(0, distance);
    await page.waitForTimeout(500);
  }
  return row;
}

export async function documents() {
  const world = emptyWorld();
  const files = Object.entries(DOCUMENTS).map(([name, text]) => [
    `handoffs/${name}.md`,
    `# The ${name} file\n\nIt opens here.\n\n${text}`,
  ]);
  world.codeRepo().write({ ...Object.fromEntries(files), 'HANDOFF.md': '# Small' });
  const { app, page } = await start(world);
  const times = [];
  for (const name of Object.keys(DOCUMENTS)) {
    await (await scrollTo(page, 'Small')).click();
    await page.getByRole('tab', { name: 'Overview' }).click();
    await page.waitForTimeout(500);
    const row = await scrollTo(page, `The ${name} file`);
    times.push([await timeClick(row, '[role=tabpanel] .markdown'), `${name}, Overview`]);
    const tab = page.getByRole('tab', { name: 'Document' });
    times.push([await timeClick(tab, '[role=tabpanel] > :is(.markdown, .code-lines)'), `${name}, Document`]);
  }
  await app.close();
  const [longest, which] = times.sort((a, b) => b[0] - a[0])[0];
  report(
    'Slowest of ten costly documents to open',
    `${ms(longest)} (${which})`,
    '',
    'under 1 s',
    longest < 1000,
  );
}
