// For an agent that loads a whole file of ours: a plugin, or hooks from a folder.
import type { HookConfig } from './adapter';
import { SHIM } from './shim';

interface OwnFile {
  path: () => string;
  /** Such as "plugin". */
  kind: string;
  text: () => string;
  /** What shows that we wrote it. */
  mark: string;
}

export function ownFile({ path, kind, text: own, mark }: OwnFile): HookConfig {
  const isOurs = (text: string | null): boolean => text?.includes(mark) ?? false;
  return {
    path,
    added(text) {
      if (text !== null && !isOurs(text)) throw new Error(`it is a ${kind} that we did not write`);
      return own();
    },
    removed: (text) => (isOurs(text) ? null : text),
    describe: () => ({ what: `this ${kind}`, text: own() }),
  };
}

/** `body` can call `tell(EVENT, FIELDS)`, which passes an event to our hook and gives its notice, if any. */
export function plugin(agent: string, path: () => string, body: string): HookConfig {
  const mark = `// Written by \`handoff-desk connect ${agent}\`. Add \`--remove\` to take it out.`;
  const text = (): string => `${mark}
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';

// Windows runs such a script only through its shell.
const shell = process.platform === 'win32';
const SCRIPT = join(homedir(), '${SHIM}');
const PROGRAM = shell ? '"' + SCRIPT + '" hook ${agent}' : SCRIPT;
const ARGS = shell ? [] : ['hook', '${agent}'];

// One at a time, so that they are recorded in order. Whatever goes wrong, the session goes on without a notice.
let told = Promise.resolve();
const tell = (name, fields) =>
  (told = told
    .then(
      () =>
        new Promise((resolve) => {
          const options = { shell, windowsHide: true, timeout: 10000, killSignal: 'SIGKILL' };
          const { stdin } = execFile(PROGRAM, ARGS, options, (_, output) => resolve(output));
          stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name: name, pid: process.pid, ...fields }));
        }),
    )
    .then((output) => JSON.parse(output).hookSpecificOutput.additionalContext)
    .catch(() => null));
${body}`;
  return ownFile({ path, kind: 'plugin', text, mark });
}
