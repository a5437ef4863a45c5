// Two weeks of ordinary work on a dozen tasks in four repos. Their code is this project's own.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Repo } from '../../build/scenario/repo';
import { hoursAgo } from './stories';
import type { World } from './world';

const SOURCES = { api: 'shared/api', cli: 'electron/cli', web: 'renderer/list-model', docs: 'electron/main' };
const FORMATTER = resolve('node_modules/oxfmt/bin/oxfmt');

/** A function of two dozen lines that no other has. */
const feature = (name: string) => `
export function ${name}(input: string[], limit = ${name.length}): string[] {
  const ${name}Seen = new Set<string>();
${Array.from({ length: 7 }, (_, step) => `  if (input.length > limit + ${step}) {\n    ${name}Seen.add('${name} step ${step} ' + input[${step}]);\n  }`).join('\n')}
  return [...${name}Seen];
}
`;

/** A clone under ~/code, and another that stands for the rest of the team. */
function project(world: World, name: keyof typeof SOURCES) {
  const names = readdirSync(SOURCES[name]).filter((file) => file.endsWith('.ts'));
  const team = world.repo(`team-${name}`, null);
  const files = names.map((file) => [`src/${file}`, readFileSync(join(SOURCES[name], file))]);
  team.commit('Start the project', Object.fromEntries(files), hoursAgo(900));
  const [origin, path] = [world.path('origin', name), join(world.home, 'code', name)];
  team.git('clone', '-q', '--bare', '.', origin);
  team.git('remote', 'add', 'origin', origin);
  team.git('clone', '-q', origin, path);
  const repo = new Repo(path, world.env);
  const land = (message: string, change: () => unknown) => {
    team.git('pull', '-q', 'origin', 'main');
    change();
    team.commit(message);
    team.git('push', '-q', 'origin', 'main');
    repo.git('fetch', '-q');
  };
  const worktree = (branch: string) => repo.worktree(`${path}-${branch}`, branch);
  return { repo, team, land, worktree, files: names.sort().map((file) => `src/${file}`) };
}

const add = (repo: Repo, file: string, name: string) =>
  repo.write({ [file]: readFileSync(repo.file(file), 'utf8') + feature(name) });

/** Each day's doings, in order. */
export function fortnight(world: World): [day: string, live: () => void][] {
  const [api, cli, web, docs] = (['api', 'cli', 'web', 'docs'] as const).map((name) => project(world, name));
  const at: Record<string, Repo> = {};
  let day = 0;
  const work = (repo: Repo, file: string, name: string) => world.turn(repo, () => add(repo, file, name));
  const pause = (repo: Repo, title: string, next: string) =>
    world.handoff(repo, { title, next, written: hoursAgo((14 - day) * 24) });
  const style = world.write('style.json', '{ "useTabs": true, "semi": false, "printWidth": 80 }');
  const format = ({ path }: Repo) =>
    execFileSync(process.execPath, [FORMATTER, '-c', style, 'src'], { cwd: path });
  const note = (repo: Repo, title: string, next: string) =>
    repo.write({ 'HANDOFF.md': `# ${title}\n\n## Next steps\n\n1. ${next}\n` });

  const days: Record<string, () => void> = {
    'three tasks are paused'() {
      api.repo.git('switch', '-qc', 'retry');
      work(api.repo, api.files[0], 'retryUpload');
      pause(api.repo, 'Retry failed uploads', 'back off between tries.');
      at.pages = api.worktree('pages');
      work(at.pages, api.files[1], 'pageOf');
      at.pages.commit('Cut results into pages');
      pause(at.pages, 'Paginate the search', 'return the cursor with each page.');
      work(cli.repo, cli.files[0], 'quietFlag');
      pause(cli.repo, 'Add a quiet flag', 'silence the progress line.');
    },
    'three more are paused'() {
      at.gateway = api.worktree('gateway');
      work(at.gateway, api.files[2], 'graphGateway');
      at.gateway.commit('Sketch a gateway');
      pause(at.gateway, 'Try a GraphQL gateway', 'measure it against the REST calls.');
      at.focus = web.worktree('focus');
      work(at.focus, web.files[0], 'focusRing');
      pause(at.focus, 'Fix the focus ring', 'check it in the dark theme.');
      at.virtual = web.worktree('virtual');
      work(at.virtual, web.files[1], 'visibleRows');
      note(at.virtual, 'Virtualise the list', `Measure each row in \`${web.files[1]}\`.`);
    },
    'one is resumed, and paused again'() {
      work(api.repo, api.files[0], 'backOff');
      api.repo.commit('Retry with a back-off');
      work(api.repo, api.files[3], 'giveUp');
      pause(api.repo, 'Retry failed uploads', 'give up after five tries.');
    },
    'one is finished on main and pushed'() {
      work(cli.repo, cli.files[0], 'silenceProgress');
      cli.repo.commit('Add a quiet flag');
      cli.repo.git('push', '-q');
    },
    'a formatter runs over paused work'() {
      format(at.virtual);
      format(api.repo);
    },
    'one is squashed on the remote, and its branch deleted'() {
      api.repo.git('restore', ...api.files.filter((_, index) => index !== 0 && index !== 3));
      api.repo.commit('Give up after five tries');
      api.repo.git('push', '-qu', 'origin', 'retry');
      api.land('Retry failed uploads', () => {
        api.team.git('fetch', '-q');
        api.team.git('merge', '-q', '--squash', 'origin/retry');
      });
      api.repo.git('switch', '-q', 'main');
      api.repo.git('pull', '-q');
      api.repo.git('branch', '-qD', 'retry');
    },
    'one is rebased'() {
      at.pages.git('rebase', '-q', 'main');
    },
    'four more are paused, and one of those is stashed'() {
      cli.repo.git('switch', '-qc', 'toml');
      work(cli.repo, cli.files[1], 'readToml');
      world.cli('check', pause(cli.repo, 'Read the config from TOML', 'report the line of a bad key.'));
      cli.repo.git('stash', '-q');
      cli.repo.git('switch', '-q', 'main');
      at.colour = cli.worktree('colour');
      work(at.colour, cli.files[2], 'colourDiff');
      pause(at.colour, 'Colour the diff output', 'respect NO_COLOR.');
      at.sitemap = docs.worktree('sitemap');
      work(at.sitemap, docs.files[0], 'sitemapOf');
      pause(at.sitemap, 'Add a sitemap', 'leave out the drafts.');
      note(docs.repo, 'Rewrite the intro', 'Cut it to three paragraphs.');
    },
    'one is merged, and its worktree removed'() {
      work(at.focus, web.files[0], 'darkRing');
      at.focus.commit('Fix the focus ring');
      web.repo.git('merge', '-q', '--no-ff', '-m', 'Merge the focus ring', 'focus');
      web.repo.git('worktree', 'remove', at.focus.path);
      web.repo.git('branch', '-qd', 'focus');
    },
    'two are abandoned'() {
      api.repo.git('worktree', 'remove', at.gateway.path);
      api.repo.git('branch', '-qD', 'gateway');
      docs.repo.remove('HANDOFF.md');
    },
    'two more are paused, and main moves on beside one'() {
      work(web.repo, web.files[2], 'printStyles');
      pause(web.repo, 'Add a print stylesheet', 'hide the sidebar on paper.');
      web.repo.commit('Describe the build', { 'README.md': '# web\n' });
      at.guide = docs.worktree('guide');
      work(at.guide, docs.files[1], 'translateGuide');
      pause(at.guide, 'Translate the guide', 'do the second chapter.');
    },
    'one is rebased and merged, and one goes on'() {
      work(at.sitemap, docs.files[0], 'skipDrafts');
      at.sitemap.commit('Add a sitemap');
      docs.land('Fix a typo', () => add(docs.team, docs.files[2], 'typoFix'));
      at.sitemap.git('rebase', '-q', 'origin/main');
      at.sitemap.git('push', '-q', 'origin', 'sitemap:main');
      work(at.guide, docs.files[1], 'secondChapter');
      pause(at.guide, 'Translate the guide', 'do the third chapter.');
    },
    'one is wiped'() {
      at.colour.git('reset', '-q', '--hard');
    },
  };
  return Object.entries(days).map(([name, live], index) => [name, () => ((day = index), live())]);
}
