import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AGENTS, knownAgent } from '../../../electron/engine/agents';
import { agentArguments, commandLine } from '../../../electron/engine/agents/launch/command';
import { escapeForLegacyPowerShell } from '../../../electron/engine/agents/launch/scripts';
import {
  linuxTerminalArguments,
  macTerminalArguments,
  windowsTerminalArguments,
} from '../../../electron/engine/agents/launch/terminal';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

function argumentsByAgent(handoffPath: string) {
  return Object.fromEntries(
    AGENTS.map((agent) => [agent.id, agentArguments(agent, 'Go on', world.path('app'), handoffPath)]),
  );
}

test("each agent gets its own arguments, with the handoff's folder where that lies outside the repo", () => {
  const notes = world.path('app-notes');
  expect(argumentsByAgent(join(notes, 'h.md'))).toEqual({
    claude: ['Go on', '--add-dir', notes],
    codex: ['Go on'],
    gemini: ['-i', 'Go on', '--include-directories', notes],
    opencode: ['--prompt', 'Go on'],
    copilot: ['-i', 'Go on', '--add-dir', notes],
    cursor: ['Go on'],
    pi: ['Go on'],
  });
});

test("no agent is given the handoff's folder where that lies in the repo", () => {
  expect(argumentsByAgent(world.path('app', 'h.md'))).toMatchObject({
    claude: ['Go on'],
    gemini: ['-i', 'Go on'],
  });
});

test.each(['--dangerous flag', 'logout'])(
  'the prompt %j cannot be taken for an option or a subcommand',
  (prompt) => {
    expect(agentArguments(knownAgent('codex'), prompt, '/repo', null)).toEqual([`\n${prompt}`]);
  },
);

test.runIf(isPosix)('a real shell reads any POSIX command back as the same text', () => {
  const folder = world.path(`it's "$(here)"; -x`);
  mkdirSync(folder);
  const program = world.script('echo args.sh', `printf '%s\\0' "$(pwd -P)" "$@"`);
  const text = fc.string({ unit: fc.constantFrom(...` '"\\$\`()!;&|<>*?~#=%{}[]\n\t-aé😀`) });
  fc.assert(
    fc.property(fc.array(text, { maxLength: 4 }), fc.constantFrom('sh', 'bash'), (args, shell) => {
      const out = execFileSync(shell, ['-c', commandLine({ folder, program, args }, 'posix')], {
        encoding: 'utf8',
      });
      expect(out.split('\0').slice(0, -1)).toEqual([realpathSync(folder), ...args]);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('PowerShell gets literal strings, curly quotes included', () => {
  expect(
    commandLine(
      { folder: 'C:\\my [code]', program: 'claude', args: ['it\'s ’$(x)`; "y"', '--add-dir'] },
      'powershell',
    ),
  ).toBe(
    "Set-Location -LiteralPath 'C:\\my [code]'; if ($?) { & claude 'it''s ’’$(x)`; \"y\"' '--add-dir' }",
  );
});

test.each([
  ['quotes', 'say "hi"', 'say \\"hi\\"'],
  ['a backslash before a quote', 'a\\"b', 'a\\\\\\"b'],
  ['a last backslash after a space', 'C:\\my code\\', 'C:\\my code\\\\'],
  ['a last backslash with no space', 'C:\\code\\', 'C:\\code\\'],
])('an argument with %s survives legacy PowerShell', (_, text, escaped) => {
  expect(escapeForLegacyPowerShell(text)).toBe(escaped);
});

describe("a terminal is given a script, and none of a handoff's text:", () => {
  test('a known one on Linux by its own flag', () => {
    expect(linuxTerminalArguments('/usr/bin/gnome-terminal', '/s')).toEqual(['--', '/bin/sh', '/s']);
  });

  test('an unknown one on Linux by -e', () => {
    expect(linuxTerminalArguments('/opt/unheard-of', '/s')).toEqual(['-e', '/bin/sh', '/s']);
  });

  test('Terminal on macOS by default', () => {
    expect(macTerminalArguments('', '/s')).toEqual(['-a', 'Terminal', '/s']);
  });

  test('the chosen one on macOS', () => {
    expect(macTerminalArguments('iTerm', '/s')).toEqual(['-a', 'iTerm', '/s']);
  });
});

describe('on Windows', () => {
  const windows = windowsTerminalArguments("C:\\a&b's %PATH%\\start.ps1");

  test('cmd.exe gets nothing to act on, since the path is encoded', () => {
    expect(windows.join(' ')).toMatch(/^[\w/ .+=-]+$/);
    expect(Buffer.from(windows.at(-1)!, 'base64').toString('utf16le')).toBe(
      "& 'C:\\a&b''s %PATH%\\start.ps1'",
    );
  });

  test('scripts may run in that one process', () => {
    expect(windows.join(' ')).toContain('-ExecutionPolicy RemoteSigned');
  });
});

test('an agent is never granted the home folder, or one above it', () => {
  for (const folder of [world.home, world.root])
    expect(
      agentArguments(knownAgent('claude'), 'Go on', world.path('app'), join(folder, 'HANDOFF.md')),
    ).toEqual(['Go on']);
});
