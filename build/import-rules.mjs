// Who may import what: a plugin for the linter. docs/architecture.md gives the reasons.
import { posix, relative, sep } from 'node:path';

// From the bottom up. A folder imports only those before it, so no two import each other.
const LAYERS = {
  'electron/engine/': 'base model repo agents formats work tasks check desk transfer views api'.split(' '),
  'renderer/':
    'state engine ui text list-model commands list sidebar changes detail compose left-behind settings transfer shell'.split(
      ' ',
    ),
};

/** A file that matches `from` may not import a path that matches `to`, unless it matches `except`. */
const RULES = [
  {
    from: /^(shared|renderer|electron\/preload)\//,
    to: /^node:/,
    why: 'This code runs in the page, which has no Node.',
  },
  {
    from: /^(shared|renderer|electron)\//,
    except: /^electron\/(main|preload)\//,
    to: /^electron$/,
    why: 'Only main/ and preload/ may use Electron.',
  },
  { from: /^(shared|renderer)\//, to: /^electron\//, why: 'The page knows only shared/.' },
  { from: /^(shared|electron)\//, to: /^renderer\//, why: 'What the page shares belongs in shared/.' },
  {
    from: /^electron\/(common|main|preload)\//,
    to: /^electron\/engine(\/|$)/,
    why: 'Only the worker and the command line load the engine.',
  },
  {
    from: /^electron\/(cli|worker)\//,
    to: /^electron\/engine\/(?!(index|turn)$)/,
    why: 'A door knows shared/api and createEngine, and nothing behind them.',
  },
  ...['main', 'preload', 'cli'].map((name) => ({
    from: new RegExp(`^electron/(?!${name}/)`),
    to: new RegExp(`^electron/${name}(/|$)`),
    why: 'What two programs share belongs in electron/common/.',
  })),
  {
    from: /^electron\/(?!worker\/|main\/)/,
    to: /^electron\/worker(\/|$)/,
    why: 'Only main/ talks to the worker.',
  },
  {
    from: /^electron\/main\//,
    to: /^electron\/worker(?!\/protocol$)/,
    why: 'The worker runs in a thread of its own.',
  },
  {
    from: /^electron\/engine\/(?!formats\/)/,
    to: /\/formats\/(?!common\/)/,
    why: 'Reach formats through the Format interface, so that nothing branches on their names.',
  },
  {
    from: /^electron\/engine\/(?!agents\/)/,
    to: /\/agents\/(?!(common|launch|sessions)\/|(connections|rewind|running|temp-notes)$)/,
    why: 'Reach agents through the Adapter interface, so that nothing branches on their names.',
  },
  {
    from: /^electron\/engine\/formats\//,
    to: /\/engine\/repo\//,
    why: 'A format turns text into a handoff, and asks no repo.',
  },
  {
    from: /^electron\/engine\/(?!transfer\/)/,
    to: /\/transfer\/writer\//,
    why: 'Only transfer/ may write to a repo.',
  },
  {
    from: /^electron\/engine\//,
    except: /\/(repo\/git\/|repo\/diff-contents|transfer\/writer\/)/,
    to: /\/git\/spawn$/,
    why: 'Ask through git/run, which only reads.',
  },
  {
    from: /^electron\/(?!common\/)/,
    except: /\/(api\/answer|tasks\/read\/handoff|mstack\/secrets)\.ts$/,
    to: /\/secrets$/,
    name: 'maskSecrets',
    why: 'Secrets are masked in engine/api, and earlier only where a text is searched, cut short or written to disk.',
  },
];

/** A folder that is not listed cannot be imported at all. */
function goesUp(file, target) {
  return Object.entries(LAYERS).some(([root, layers]) => {
    if (!file.startsWith(root) || !`${target}/`.startsWith(root)) return false;
    const [from, to] = [file, target].map((path) => layers.indexOf(path.slice(root.length).split('/')[0]));
    return from >= 0 && (to < 0 || to > from);
  });
}

/** Why `file` may not take `names` from `specifier`. Undefined if it may. */
export function objection(file, specifier, names) {
  const target = specifier.startsWith('.') ? posix.join(file, '..', specifier) : specifier;
  if (goesUp(file, target)) return 'Imports go one way: see docs/architecture.md.';
  return RULES.find(
    ({ from, except, to, name }) =>
      from.test(file) && !except?.test(file) && to.test(target) && (!name || names.includes(name)),
  )?.why;
}

function create(context) {
  const file = relative(context.cwd, context.filename).replaceAll(sep, '/');
  const look = ({ source, specifiers = [] }) => {
    const names = specifiers.map(({ imported, local }) => (imported ?? local).name);
    const message = source?.value && objection(file, source.value, names);
    if (message) context.report({ node: source, message });
  };
  return {
    ImportDeclaration: look,
    ImportExpression: look,
    ExportNamedDeclaration: look,
    ExportAllDeclaration: look,
  };
}

export default { meta: { name: 'desk' }, rules: { imports: { create } } };
