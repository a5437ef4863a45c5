// The shim's text on each system. It runs one install or, where that has gone, the `handoff-desk` on the PATH.
import { AS_NODE, type OwnProgram } from '../../../common/own-command';
import { shellCommand, shellWord } from '../../../common/shell';

interface Shimmed extends OwnProgram {
  /** HANDOFF_DESK_HOME, for a caller that has none. */
  dataFolder: string | null;
}

const ABOUT =
  'Runs the Handoff Desk that was used last, which rewrites this file. The hooks of agents call it.';
const GONE = 'Handoff Desk has moved or is uninstalled. Start it once from where it is now.';

const sh = (word: string): string => shellWord(word, 'posix');

function posixLines({ words, isPackage, dataFolder }: Shimmed): string[] {
  const [program = '', script = ''] = words;
  const own = isPackage
    ? [`[ -x ${sh(program)} ] && export ${AS_NODE}=1 && exec ${shellCommand(words, 'posix')} "$@"`]
    : [
        `node=${sh(program)}`,
        // A version manager's upgrade takes the old Node away.
        '[ -x "$node" ] || node=$(command -v node)',
        `[ -x "$node" ] && [ -f ${sh(script)} ] && exec "$node" ${sh(script)} "$@"`,
      ];
  return [
    '#!/bin/sh',
    `# ${ABOUT}`,
    '# It has this name on every system, so that one settings file serves Windows too.',
    ...(dataFolder ? [`[ -n "$HANDOFF_DESK_HOME" ] || export HANDOFF_DESK_HOME=${sh(dataFolder)}`] : []),
    ...own,
    'IFS=:',
    'for folder in $PATH; do',
    '  other=$folder/handoff-desk',
    // A relative folder would be in the user's repo, and the one on the PATH may be a link to this file.
    '  case $other in /*) [ -x "$other" ] && [ ! "$other" -ef "$0" ] && exec "$other" "$@" ;; esac',
    'done',
    `echo '${GONE}' >&2`,
    'exit 127',
  ];
}

/** cmd.exe reads its scripts in the console's code page, so a home folder's name is best left to a variable. */
function batchText(text: string, profile: string): string {
  const isInHome = text.startsWith(`${profile}\\`);
  return (isInHome ? '%USERPROFILE%' : '') + text.slice(isInHome ? profile.length : 0).replaceAll('%', '%%');
}

function batchLines(
  { words: [program = '', script = ''], isPackage, dataFolder }: Shimmed,
  profile: string,
): string[] {
  const set = (name: string, value: string): string => `set "${name}=${batchText(value, profile)}"`;
  const paths = [
    ...(dataFolder ? [`if not defined HANDOFF_DESK_HOME ${set('HANDOFF_DESK_HOME', dataFolder)}`] : []),
    set('desk_program', program),
    set('desk_script', script),
  ];
  // chcp would swallow the event on stdin.
  const inUtf8 = [
    `for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "desk_page=%%p"`,
    'chcp 65001 <nul >nul',
    ...paths,
    'chcp %desk_page% <nul >nul',
  ];
  return [
    '@echo off',
    `rem ${ABOUT}`,
    'setlocal',
    // Or cmd.exe would look for each program in the user's repo first.
    'set NoDefaultCurrentDirectoryInExePath=1',
    // The program may rewrite this file, and cmd.exe then reads on from where it was. So this part never moves.
    'goto find',
    ':run',
    '"%desk_program%" "%desk_script%" %*',
    'exit /b %errorlevel%',
    ':find',
    ...(/[^ -~]/.test(paths.join('')) ? inUtf8 : paths),
    ...(isPackage
      ? ['if not exist "%desk_program%" goto other', `set ${AS_NODE}=1`]
      : [
          'if not exist "%desk_script%" goto other',
          'if not exist "%desk_program%" set "desk_program=node.exe"',
        ]),
    'goto run',
    ':other',
    'for %%c in (handoff-desk.cmd) do set "desk_program=%%~$PATH:c"',
    'if defined desk_program "%desk_program%" %*',
    `echo ${GONE} 1>&2`,
    'exit /b 127',
  ];
}

/** `profile` is the user's home folder. */
export const shimScript = (shimmed: Shimmed, platform: NodeJS.Platform, profile: string): string =>
  platform === 'win32'
    ? `${batchLines(shimmed, profile).join('\r\n')}\r\n`
    : `${posixLines(shimmed).join('\n')}\n`;
