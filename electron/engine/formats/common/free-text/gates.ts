// The commands by which a plain handoff says its work is checked. Nothing shows at which commit one last passed, so
// all are due.
import type { Gate } from '../../../../../shared/handoff';
import { isFence, type Line } from '../../../base/markdown';
import { partAfter, type Field } from './fields';
import { topicsOf, trailOf, type Outline, type Part } from './outline';
import { fold, isAbout, mentions, opensWith, piecesOf } from './vocabulary';

const PROGRAM = new RegExp(
  '^(npm|npx|pnpm|yarn|bunx?|deno|node|tsx|turbo|nx|uvx?|poetry|pipenv|pdm|hatch|python[\\d.]*|py|ruff|black|cargo|go|' +
    'golangci-lint|make|just|task|mise|cmake|bazel|ninja|meson|mvn|gradle|sbt|dotnet|swift|xcodebuild|flutter|dart|zig|' +
    'mix|bundle|rake|rails|ruby|composer|php|docker(-compose)?|curl|bash|sh|pwsh|powershell|nix|terraform|prettier|' +
    'biome|playwright|pre-commit|shellcheck|rscript|stack|cabal|lake|forge|godot)(\\.exe|\\.cmd)? \\S|^git diff --check',
  'i',
);
/** These are whole commands by themselves. */
const CHECKER = /^(pytest|tox|nox|mypy|pyright|tsc|eslint|vitest|jest|ctest|rspec|rubocop|phpunit|make)( |$)/;
/** Such as ./gradlew, .venv/bin/python or scripts/check.sh. */
const SCRIPT =
  /^(\.[\\/](\S*[\\/])?[\w-]+|\S*\b(bin|Scripts)[\\/][\w-]+(\.exe|\.\d+)?|\S*[\\/][\w.-]+\.(sh|ps1|bat|cmd))( |$)/;
const VARIABLES = /^([A-Z_][A-Z\d_]*=("[^"]*"|'[^']*'|[^\s"']*) +)+/;
/** It prepares the commands below it, which are wrong without it. */
const SETTING = /^(cd|source|export|\.) [^;&|]+$/;
// A gate is handed to agents as safe to run, so no part of it may be known to change things or never to end.
const CHANGES_THINGS = [
  /^(sudo|rm|p?kill|mv|git (commit|clean|checkout|restore|stash))\b|^(ba)?sh$|^curl .*-X ?(DELETE|PUT|PATCH)/,
  // After a word such as `test`, it only names what is checked.
  /^((?![\w-]*(test|check|lint)(:\S*)? )\S+ ){0,5}(\S*[\\/](?=[\w-]+\.(sh|ps1|bat|cmd)))?(deploy|publish|(?<! -\S+ )release|push|apply|destroy|down|reset|prune)(?![\w/])/,
];
const NEVER_ENDS = /^\S+ (run )?(dev|start|serve)( |$)/;
/** It may prepare a check, but is none. */
const INSTALLS = /^\S+ (run |-m pip |pip )?(install|i|add|sync)( |$)|^(npm|bun) ci( |$)/;
/** Such as "make: *** Error 1", "go 1.22" or "pytest 41 passed". */
const OUTPUT = /^\S+ +(v?\d[\d.]*\+?( |$)|ERR!|(ok|PASS|FAIL|passed|passes|failed|warn|error)\b)|[→✓✔✅❌]/;
const SHELL_FENCE =
  /^\s*[`~]+ ?(|(ba|z|fi)?sh|shell(-session)?|console|terminal|powershell|pwsh|ps1|cmd|bat|te?xt)$/i;
const REMARK = /\s+(#|→|->|=>|[✓✔✅❌])(\s.*|$)/;
const PLACEHOLDER = /<[\w -]{2,30}>|…/;
const MAX_SETTINGS = 5;
const MAX_GATES = 200;

function isHarmless(command: string): boolean {
  const parts = command.split(/&&|;|\|\|?/).map((part) => part.trim().replace(VARIABLES, ''));
  return (
    !parts.some((part) => [...CHANGES_THINGS, NEVER_ENDS].some((pattern) => pattern.test(part))) &&
    !INSTALLS.test(parts.at(-1) ?? '')
  );
}

function isCommand(text: string, isInShell = false): boolean {
  const bare = text.replace(/^\(?cd [^;&|]+(&&|;) */, '').replace(VARIABLES, '');
  const isOtherProgram =
    isInShell && /^[a-z][\w-]* (--?[a-z]|(run|test|check|lint|build|verify|validate)\b)/.test(bare);
  // In a sentence, a path alone names a file.
  const isScript = SCRIPT.test(bare) && (isInShell || bare.startsWith('.') || bare.includes(' '));
  return (
    (PROGRAM.test(bare) || CHECKER.test(bare) || isScript || isOtherProgram) &&
    !OUTPUT.test(bare) &&
    !PLACEHOLDER.test(bare) &&
    isHarmless(bare)
  );
}

/** The rest of the fence is then a program's input. */
const opensText = (command: string): boolean => command.includes('<<') || command.split('"').length % 2 === 0;

function commandsInFence([opener = '', ...texts]: string[]): string[] {
  if (!SHELL_FENCE.test(opener)) return [];
  const lines = texts
    .map((text) => text.trim())
    .join('\n')
    .replace(/( ?\\| `)\n/g, ' ')
    .split('\n');
  // Where commands have a prompt, the other lines are their output.
  const typed = lines.filter((text) => text.startsWith('$ ')).map((text) => text.slice(2));
  const isInShell = typed.length > 0 || /sh/i.test(opener);
  const commands: string[] = [];
  let settings: string[] = [];
  for (const line of (typed.length > 0 ? typed : lines).slice(0, MAX_GATES)) {
    const command = line.replace(/\s+/g, ' ').replace(REMARK, '');
    if (opensText(command) && !command.startsWith('#')) break;
    // Authors write each folder as seen from the top, unless they climb out of the last.
    if (/^cd (?!\.\.)/.test(command)) settings = settings.filter((each) => !each.startsWith('cd '));
    if (SETTING.test(command)) settings = [...settings, command].slice(-MAX_SETTINGS);
    else if (isCommand(command, isInShell)) commands.push([...settings, command].join(' && '));
  }
  return commands;
}

function commandsIn(lines: Line[]): string[] {
  const commands: string[] = [];
  let fence: string[] = [];
  let isForbidden = false;
  for (const { text, isCode } of lines) {
    if (isCode && fence.length > 0 && isFence(text)) {
      if (!isForbidden) commands.push(...commandsInFence(fence));
      fence = [];
    } else if (isCode) fence.push(text);
    else if (text !== '')
      for (const sentence of text.split(/(?<=[.;]) (?=\p{L})/u)) {
        isForbidden =
          opensWith(fold(sentence).replace(/^\P{L}+/u, ''), 'forbid') ||
          /\b(not|never|n't) (run|use)\b/i.test(sentence);
        const spans = sentence
          .split('`')
          .filter((_, index, all) => index % 2 === 1 && index < all.length - 1);
        if (!isForbidden)
          commands.push(...spans.map((span) => span.trim()).filter((span) => isCommand(span)));
      }
  }
  return commands;
}

/** "How to verify" and "Tests on the device" are. "Test accounts" and "Fix the flaky test" are not. */
function isAboutChecking(name: string): boolean {
  if (!mentions(name, 'verify')) return false;
  return piecesOf(name.replace(/[(（].*/, '')).some(
    (piece) =>
      isAbout(piece, 'verify', 'verifyFiller', 'state') ||
      (opensWith(piece, 'verify') && !/^(test|check|gate) (?!suites?|matrix|with|it|that)/.test(piece)),
  );
}

export function readGates(outline: Outline, fields: Field[]): Gate[] {
  const isChecking = (part: Part): boolean =>
    trailOf(part).some(({ name }) => isAboutChecking(name)) &&
    !trailOf(part).some(({ name }) => mentions(name, 'notNow'));
  const headed = topicsOf(outline).filter(isChecking);
  const labelled = fields
    .filter(({ label, isFrontMatter, isHeading }) => !isFrontMatter && !isHeading && isAboutChecking(label))
    .slice(0, MAX_GATES)
    .map(partAfter);
  // YAML needs no backticks.
  const keyed = outline.entries
    .filter(({ key }) => isAboutChecking(fold(key)))
    .flatMap(({ items }) => items.flatMap((item) => commandsInFence(['```', ...item.split('\n')])));
  const commands = [...keyed, ...[...headed, ...labelled].flatMap(({ own }) => commandsIn(own))];
  return [...new Set(commands)].map((command) => ({ command, status: 'due', note: '' }));
}
