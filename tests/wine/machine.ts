// A Windows machine under Wine, in the test's own world. Its drive W: is the world's folder.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { world } from '../helpers/setup';

const { TEST_WINDOWS_APP: APP, WINEPREFIX } = process.env;
const REGISTRY_KEY = String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\Lxss`;

const onZ = (path: string) => `Z:${path.replaceAll('/', '\\')}`;
const onW = (path: string) => `W:\\${relative(world.root, path).replaceAll('/', '\\')}`;

/** Wine's own standard streams do not suit Node, so one Node starts the other with pipes. */
const DRIVER = `
const { readFileSync, writeFileSync } = require('node:fs');
const { args, env, cwd, input } = JSON.parse(readFileSync(process.argv[2]));
const options = { cwd, input, env: { ...process.env, ...env }, encoding: 'utf8' };
const { status, stdout, stderr } = require('node:child_process').spawnSync(process.execPath, args, options);
writeFileSync(process.argv[2], JSON.stringify({ code: status, out: stdout, err: stderr }));`;

/**
 * Loaded into every Node. It keeps a share's real path on the share, as Windows does and Wine does not. In the copy
 * that is named wsl.exe, it hands the call to the test and waits.
 */
const wslScript = (name: string) => `
const fs = require('node:fs');
const { native } = fs.realpathSync;
const share = ${JSON.stringify(`\\\\wsl.localhost\\${name}`)};
fs.realpathSync.native = (path) => native(path).replace(/^W:.distribution/, share);
if (/wsl\\.exe$/.test(process.execPath)) {
  const job = 'W:\\\\wsl-jobs\\\\' + require('node:crypto').randomUUID();
  const input = process.argv.some((arg) => /^(--stdin|--batch|fast-import|-$)/.test(arg)) ? fs.readFileSync(0) : [];
  fs.writeFileSync(job, JSON.stringify({ args: process.argv.slice(2), env: process.env, input: [...input] }));
  fs.renameSync(job, job + '.asked');
  while (!fs.existsSync(job + '.answered')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  const { status, stdout, stderr } = JSON.parse(fs.readFileSync(job + '.answered'));
  fs.writeSync(1, Buffer.from(stdout));
  fs.writeSync(2, Buffer.from(stderr));
  process.exit(status);
}`;

function link(name: string, target: string) {
  const path = join(WINEPREFIX, 'dosdevices', name);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
  onTestFinished(() => rmSync(path));
}

async function wine(...args: string[]) {
  await once(spawn('wine', args, { env: world.env, stdio: 'ignore' }), 'exit');
}

export function windows() {
  link('w:', world.root);
  const env: Record<string, string> = {
    USERPROFILE: 'W:\\windows-home',
    HANDOFF_DESK_HOME: 'W:\\data',
    HANDOFF_DESK_SYSTEM_TEMP: 'W:\\tmp',
    TEMP: 'W:\\tmp',
    TMP: 'W:\\tmp',
    PATH: 'W:\\programs;C:\\windows\\system32',
  };
  const home = world.path('windows-home');
  mkdirSync(home);
  let jobs = 0;

  async function node(args: string[], { cwd = 'W:\\', input = '' } = {}) {
    const job = world.write(`job-${jobs++}.json`, JSON.stringify({ args, env, cwd, input }));
    await wine(join(APP, 'node.exe'), onW(world.write('driver.cjs', DRIVER)), onW(job));
    return JSON.parse(readFileSync(job, 'utf8'));
  }

  const program = onZ(join(APP, 'cli.cjs'));
  const cli = (...args: string[]) => node([program, ...args]);

  async function json(...args: string[]) {
    const { out, err } = await cli(...args, '--json');
    if (!out) throw new Error(err);
    return JSON.parse(out);
  }

  /** Adds a distribution whose git is this machine's. Its /home lies in the world. */
  async function addWsl(name: string) {
    const root = world.path('distribution');
    mkdirSync(join(root, 'home/dev'), { recursive: true });
    link(`unc/wsl.localhost/${name}`, root);
    const inside = ['-rm', 'sh', '-c', 'mount --bind "$0/home" /home && exec "$@"', root];
    const run = (words: string[], variables = {}, input = Buffer.alloc(0)) =>
      spawnSync('unshare', [...inside, ...words], { env: { ...world.env, ...variables }, input });
    await wine('reg', 'add', `${REGISTRY_KEY}\\{1}`, '/v', 'DistributionName', '/d', name, '/f');
    onTestFinished(() => wine('reg', 'delete', REGISTRY_KEY, '/f'));
    for (const folder of ['programs', 'wsl-jobs']) mkdirSync(world.path(folder));
    linkSync(join(APP, 'node.exe'), world.path('programs/wsl.exe'));
    env.NODE_OPTIONS = `--require ${onW(world.write('wsl.cjs', wslScript(name))).replace('\\', '/')}`;
    const calls = [];
    const serving = setInterval(() => {
      for (const job of readdirSync(world.path('wsl-jobs')).filter((each) => each.endsWith('.asked'))) {
        const path = world.path('wsl-jobs', job);
        const { args, env: theirs, input } = JSON.parse(readFileSync(path, 'utf8'));
        calls.push(args);
        const shared = theirs.WSLENV.split(':').map((entry) => {
          const [variable, flag] = entry.split('/');
          const value = theirs[variable];
          return [variable, flag ? value.replace('W:', world.root).replaceAll('\\', '/') : value];
        });
        const words = args.slice(args.indexOf('--exec') + 1);
        const { status, stdout, stderr } = run(words, Object.fromEntries(shared), Buffer.from(input));
        world.write(path, JSON.stringify({ status, stdout: [...stdout], stderr: [...stderr] }));
        renameSync(path, path.replace(/asked$/, 'answered'));
      }
    }, 10);
    onTestFinished(() => clearInterval(serving));
    return { home: join(root, 'home/dev'), calls, run };
  }

  return { home, program, node, cli, json, addWsl };
}
