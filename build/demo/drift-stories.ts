// An mstack handoff in every verdict, uncommitted work with every fate, and branches that went their ways.
import { join } from 'node:path';
import { stateOf, writeMstack } from '../scenario/mstack';
import { hoursAgo, type Stage } from './stage';

const exporter = (quote: string): string => `import type { Order } from './orders';

const COLUMNS = ['id', 'customer', 'total', 'note'] as const;

/** One field, as a spreadsheet will read it back. */
function writeField(value: string): string {
${quote}
}

export function writeRow(order: Order): string {
  return COLUMNS.map((name) => writeField(String(order[name]))).join(',');
}
`;

function shop(stage: Stage): void {
  const repo = stage.repo('shop', {
    'src/export.ts': exporter('  return value;'),
    'src/cart.ts': 'export const MAX_ITEMS = 50;\n',
  });
  const coupons = repo.worktree(join(stage.home, 'code', 'shop-coupons'), 'feat/coupons');
  coupons.write({
    'src/cart.ts': 'export const MAX_ITEMS = 50;\nexport const MAX_COUPONS = 2;\n',
    'src/coupons.ts': 'export const stack = (a: number, b: number) => a * b;\n',
  });
  stage.handoff(coupons, 27, {
    title: 'Let two coupons stack',
    next: 'round the discount once, after both coupons apply.',
  });
  coupons.git('reset', '-q', '--hard');
  coupons.git('clean', '-qfd');

  repo.git('switch', '-qc', 'fix/export');
  stage.handoff(repo, 30, {
    title: 'Find why exports break',
    next: 'reproduce it with a note that holds a comma.',
  });
  stage.session(repo, [
    [4, { 'tests/orders.csv': 'id,customer,total,note\n1,c-104,19.90,"ring, then wait"\n' }],
    [3, { 'src/export.ts': exporter('  return value.includes(\',\') ? `"${value}"` : value;') }],
  ]);
  stage.handoff(repo, 2, {
    title: 'Fix CSV export quoting',
    next: 'quote fields that hold a newline, in `writeField`.',
    goal: 'Exports must open cleanly in a spreadsheet, whatever a customer types in a note.',
    gate: 'npm test -- export',
    question: 'should empty cells be quoted? Recommended: no, the old exports never did.',
    decision: 'keep CRLF line ends',
    gotcha: 'The upload test needs the STAGING_API_TOKEN environment variable.',
  });
  repo.commit('Raise the cart limit', { 'src/cart.ts': 'export const MAX_ITEMS = 100;\n' }, hoursAgo(1.5));
  repo.commit(
    'Describe the export format',
    { 'README.md': '# shop\n\nExports follow RFC 4180.\n' },
    hoursAgo(1),
  );
  const quoting =
    '  const needsQuotes = /[",\\r\\n]/.test(value);\n  return needsQuotes ? `"${value.replaceAll(\'"\', \'""\')}"` : value;';
  stage.session(repo, [[0.6, { 'src/export.ts': exporter(quoting) }]]);
}

function api(stage: Stage): void {
  const repo = stage.repo('api', {
    'auth/tokens.py': 'def refresh(token):\n    return token\n',
    'limits.py': 'RATE = 100\n',
  });
  const limits = repo.worktree(join(stage.home, 'code', 'api-limits'), 'feat/rate-limits');
  limits.write({ 'limits.py': 'RATE = 100\nBURST = 20\n' });
  stage.handoff(limits, 52, {
    title: 'Rate-limit the search endpoint',
    next: 'send Retry-After with each 429.',
    gate: 'pytest -k limits',
  });
  limits.commit('Allow short bursts', undefined, hoursAgo(48));

  repo.git('switch', '-qc', 'feat/token-rotation');
  const origin = stage.originOf(repo);
  repo.commit('Name the token families', { 'auth/families.py': 'FAMILIES = {}\n' }, hoursAgo(6));
  repo.write({ 'auth/tokens.py': 'def refresh(token):\n    revoke(token)\n    return issue(token.user)\n' });
  stage.handoff(repo, 5, {
    title: 'Rotate refresh tokens',
    next: 'revoke the whole family when a used token comes back.',
    gate: 'pytest auth',
  });
  origin.commit(
    'Log each refresh',
    { 'auth/tokens.py': 'def refresh(token):\n    log(token.id)\n    return token\n' },
    hoursAgo(4),
  );
  origin.commit('Describe the audit log', { 'README.md': '# api\n\nEach refresh is logged.\n' }, hoursAgo(3));
  repo.git('fetch', '-q');
}

function site(stage: Stage): void {
  const repo = stage.repo('site', { 'theme.css': 'body { color: #111; }\n' });
  const dark = repo.worktree(join(stage.home, 'code', 'site-dark'), 'feat/dark-mode');
  dark.commit('Add a dark theme', { 'theme.css': 'body { color: light-dark(#111, #eee); }\n' }, hoursAgo(80));
  stage.handoff(dark, 76, { title: 'Add a dark theme', next: 'check the contrast of code blocks.' });
  repo.git('merge', '-q', '--squash', 'feat/dark-mode');
  repo.commit('Add a dark theme', undefined, hoursAgo(60));

  repo.git('switch', '-qc', 'fix/fonts');
  repo.commit('Host the fonts', { 'fonts.css': '@font-face { font-family: Body; }\n' }, hoursAgo(50));
  stage.handoff(repo, 49, { title: 'Host the fonts ourselves', next: 'drop the unused weights.' });
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', 'fix/fonts');

  repo.git('switch', '-qc', 'fix/nav');
  repo.write({ 'theme.css': 'body { color: light-dark(#111, #eee); }\nnav { position: sticky; }\n' });
  stage.handoff(repo, 20, {
    title: 'Keep the navigation in view',
    next: 'offset anchors by the height of the bar.',
  });
  repo.git('stash', '-q');
  repo.git('switch', '-q', 'main');
}

function mobile(stage: Stage): void {
  const repo = stage.repo('mobile', { 'sync.kt': 'fun sync() {}\n' });
  repo.commit('Queue edits while offline', { 'sync.kt': 'fun sync() = queue.flush()\n' }, hoursAgo(130));
  stage.handoff(repo, 120, {
    title: 'Sync edits made offline',
    next: 'merge conflicting edits by field, not by record.',
    gate: './gradlew test',
  });
  // Its commit was never pushed from that machine.
  const elsewhere = { ...stateOf(repo), path: 'C:\\Users\\me\\code\\mobile-app', head: 'c0ffee12'.repeat(5) };
  writeMstack(stage.home, elsewhere, {
    title: 'Sign the release build',
    next: 'move the keystore out of the repo.',
    written: hoursAgo(200),
  });
  repo.write({ 'sync.kt': 'fun sync() = retry { queue.flush() }\n' });
  repo.git('commit', '-qa', '--amend', '-m', 'Queue and retry edits while offline');
}

/** Handoffs that nobody came back to. */
function blog(stage: Stage): void {
  const repo = stage.repo('blog', { 'feed.xml': '<feed />\n' });
  ['Add an Atom feed', 'Move the comments', 'Compress old images'].forEach((title, index) => {
    repo.git('switch', '-qc', `idea/${index + 1}`, 'main');
    stage.handoff(repo, 800 + index * 30, { title, next: 'decide whether it is still wanted.' });
  });
  repo.git('switch', '-q', 'main');
}

export const DRIFT_STORIES = [shop, api, site, mobile, blog];
